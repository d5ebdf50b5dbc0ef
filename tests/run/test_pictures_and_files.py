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

PIXELS = np.random.default_rng(1).integers(0, 256, (5, 7, 4), np.uint8)
FORMS = {"rgba": "uchar4", "rgb": "float3", "grey": "int"}
LOADER = b.project(
    *[b.array(text, kind, b.shape(1, 1), role="input") for text, kind in FORMS.items()]
)
GRADIENT = b.array("m", "int", b.shape(2, 3), b.formula("y x", (n("y") * 3 + n("x")) * 10 - 7))


def decoded(picture):
    return np.array(Image.open(io.BytesIO(base64.b64decode(picture["png"]))))


@pytest.mark.parametrize("mode", ["RGBA", "RGB", "L", "LA", "P", "1"])
def test_every_kind_of_png_loads(mode, tmp_path):
    Image.fromarray(PIXELS).convert(mode).save(tmp_path / "in.png")
    output_of(
        LOADER,
        *[f"--in={text}={tmp_path}/in.png" for text in FORMS],
        *[f"--out={text}={tmp_path}/{text}.npy" for text in FORMS],
    )
    expected = Image.open(tmp_path / "in.png").convert("RGBA")
    np.testing.assert_array_equal(np.load(tmp_path / "rgba.npy"), expected)
    np.testing.assert_allclose(
        np.load(tmp_path / "rgb.npy") * 255, np.array(expected)[..., :3], rtol=1e-6
    )
    np.testing.assert_allclose(np.load(tmp_path / "grey.npy"), expected.convert("L"), atol=1)


@pytest.mark.parametrize("ending", ["png", "csv", "npy"])
@pytest.mark.parametrize("array", ["rgba", "rgb"])
def test_vectors_come_back_from_each_format(array, ending, tmp_path):
    Image.fromarray(PIXELS).save(tmp_path / "in.png")
    output_of(LOADER, f"--in={array}={tmp_path}/in.png", f"--out={array}={tmp_path}/a.{ending}")
    output_of(LOADER, f"--in={array}={tmp_path}/a.{ending}", f"--out={array}={tmp_path}/out.png")
    np.testing.assert_array_equal(Image.open(tmp_path / "out.png"), PIXELS[..., : len(array)])


@pytest.mark.parametrize("length", [0, 8, 40, 120])
def test_a_cut_png_is_refused(length, tmp_path):
    whole = io.BytesIO()
    Image.fromarray(PIXELS).save(whole, "png")
    (tmp_path / "cut.png").write_bytes(whole.getvalue()[:length])
    (found,) = reply_of("run", LOADER, f"--in=rgba={tmp_path}/cut.png")["diagnostics"]
    assert found["code"] == "bad-input" and "not a whole PNG" in found["message"]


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
