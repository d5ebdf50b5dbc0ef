"""Pictures, and the files that blocks read and write. Pillow and NumPy are the references."""

import base64
import io
import os
import pty
import subprocess

import numpy as np
import pytest
from PIL import Image

from support import blocks as b
from support import host as h
from support import values as v
from support.blocks import name as n
from support.product import BLOCKCL, output_of, reply_of
from support.server import serving

pytestmark = pytest.mark.sanitized

GRADIENT = b.array("m", "int", b.shape(2, 3), b.formula("y x", (n("y") * 3 + n("x")) * 10 - 7))


def decoded(picture):
    return np.array(Image.open(io.BytesIO(base64.b64decode(picture["png"]))))


def test_records_are_saved_with_their_fields(tmp_path):
    xml = b.project(
        v.record("P", v.has("it's", "uchar"), v.has("at", "float3"), v.has("last", "short", 2)),
        b.array(
            "a", "P", 2, b.formula("i", v.new("P", n("i") + 7, v.vector("float3", 0.5, n("i"), 2)))
        ),
        v.put(v.field(b.element("a", 1), "last", 1), "=", -3),
    )
    output_of(xml, f"--out=a={tmp_path}/a.npy", f"--out=a={tmp_path}/a.csv")
    assert (tmp_path / "a.csv").read_text() == "7,0.5,0,2,0,0\n8,0.5,1,2,0,-3\n"
    assert np.load(tmp_path / "a.npy").dtype.names[:2] == ("it's", "at.s0")
    assert np.load(tmp_path / "a.npy").tolist() == [(7, 0.5, 0, 2, 0, 0), (8, 0.5, 1, 2, 0, -3)]


def test_truth_values_come_from_files_and_go_back(tmp_path):
    xml = b.project(
        b.array("a", "bool", 1, role="input"), b.parallel("i", 1, b.store("a", [0], True))
    )
    np.save(tmp_path / "in.npy", [0, 1, 0])
    output_of(xml, f"--in=a={tmp_path}/in.npy", f"--out=a={tmp_path}/a.csv")
    output_of(xml, f"--in=a={tmp_path}/a.csv", f"--out=a={tmp_path}/a.npy")
    assert np.load(tmp_path / "a.npy").tolist() == [True, True, False]
    np.save(tmp_path / "in.npy", [2])
    assert (
        "neither 0 nor 1"
        in reply_of("run", xml, f"--in=a={tmp_path}/in.npy")["diagnostics"][0]["message"]
    )


FILE_BLOCKS = b.project(
    b.array("a", "int", b.shape(1, 1), h.from_file("data/in.csv"), role="input"),
    b.count("k", 0, 2, b.add_to("a", [1, 2], 1), h.save("a", b.join("step ", n("k"), ".csv"))),
)


@pytest.mark.parametrize("front", ["command", "server"])
def test_file_blocks_use_the_projects_folder(front, tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "in.csv").write_text("1,2,3\n4,5,6\n")
    (tmp_path / "project.xml").write_text(FILE_BLOCKS)
    if front == "command":
        output_of(tmp_path / "project.xml")
    else:
        with serving(tmp_path) as server:
            assert server.run(FILE_BLOCKS)[-1]["ok"]
    saved = [(tmp_path / f"step {k}.csv").read_text() for k in (0, 1)]
    assert saved == ["1,2,3\n4,5,7\n", "1,2,3\n4,5,8\n"]


def test_numbers_are_shown_from_black_to_white():
    (picture,) = reply_of("run", b.project(GRADIENT, b.here(h.picture("m"))))["pictures"]
    assert picture["block"] == "here"
    assert decoded(picture).tolist() == [[0, 51, 102], [153, 204, 255]]


def test_the_server_streams_pictures_in_order_with_the_text():
    xml = b.project(GRADIENT, b.count("k", 0, 20, b.show(n("k")), h.picture("m")))
    with serving() as server:
        lines = server.run(xml)
    shown = [line.get("text", "*") for line in lines if line.get("event") in ("stdout", "picture")]
    assert "".join(shown) == "".join(f"{k}\n*" for k in range(20))


def test_a_terminal_gets_the_picture_as_coloured_characters(tmp_path):
    (tmp_path / "p.xml").write_text(b.project(GRADIENT, h.picture("m")))
    screen, terminal = pty.openpty()
    subprocess.run([BLOCKCL, "run", tmp_path / "p.xml"], stdout=terminal, check=True, timeout=300)
    assert os.read(screen, 4096).decode().startswith("\033[38;2;0;0;0m\033[48;2;153;153;153m▀")
    os.close(screen)
    os.close(terminal)
