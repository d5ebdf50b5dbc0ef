"""Files under blockcl itself: large inputs, previews, stored inputs, and safe saves."""

import io
import json
import os
import resource
import signal
import subprocess
import threading
from urllib.parse import urlencode

import numpy as np
import pytest
from PIL import Image

from support import blocks as b
from support import host as h
from support.blocks import name as n
from support.data_files import npy
from support.exported import PROJECT
from support.product import BLOCKCL, output_of, reply_of
from support.server import serving

LAST = b.project(b.array("a", "float", 1, role="input"), b.show(b.element("a", b.size("a") - 1)))
TABLE = "who,x,y\nal,1.5,2\nbo,3,4\n"


def test_a_large_npy_is_held_once(tmp_path):
    values = np.lib.format.open_memmap(tmp_path / "a.npy", "w+", "f4", (190 * 2**18,))
    values[-1] = 7
    del values
    assert output_of(LAST, f"--in=a={tmp_path}/a.npy", "--max-memory", 300) == "7\n"
    doubled = b.parallel("i", n("a"), b.store("a", [n("i")], b.element("a", n("i")) * 2))
    last = b.show(b.element("a", b.size("a") - 1))
    xml = b.project(b.array("a", "float", 1, role="input"), doubled, last, doubled, last)
    assert output_of(xml, f"--in=a={tmp_path}/a.npy", "--max-memory", 300) == "14\n28\n"
    (tmp_path / "a.npy").unlink()


@pytest.mark.any_device
def test_the_host_waits_for_a_kernel_that_reads_a_large_array_before_changing_it():
    """Such an array and its buffer are the same memory on a CPU."""
    size, i = 2**26, n("i")
    xml = b.project(
        b.array("a", "int", size),
        b.array("seen", "int", 1024),
        b.store("a", [size - 1], 5),
        b.parallel(
            "i",
            n("seen"),
            b.declare("x", i, "uint"),
            b.repeat(100_000, b.assign("x", n("x") * n("x") + 1)),
            b.declare("never", b.cast(b.compare(n("x"), "==", 3), "int")),
            b.store("seen", [i], b.element("a", size - 1 - n("never"))),
        ),
        b.store("a", [size - 1], 6),
        b.show(b.join(b.element("seen", 1023), " ", b.element("a", size - 1))),
    )
    assert output_of(xml, "--max-memory", 2000, "--unchecked") == "5 6\n"


@pytest.mark.sanitized
def test_every_format_comes_through_the_sandbox(tmp_path):
    values = np.random.default_rng(1).random((400, 300))
    np.savez_compressed(tmp_path / "all.npz", matrix=values, flat=values)
    Image.fromarray(np.uint8(values * 255)).save(tmp_path / "in.jpg")
    os.mkfifo(tmp_path / "pipe.csv")
    writer = threading.Thread(target=(tmp_path / "pipe.csv").write_text, args=[TABLE], daemon=True)
    writer.start()
    inputs = {"matrix": "all.npz", "flat": "all.npz", "grey": "in.jpg", "list": "pipe.csv"}
    flags = [f"--in={name}={tmp_path / file}" for name, file in inputs.items()]
    flags += [f"--out={name}={tmp_path / name}.npy" for name in inputs]
    output_of(PROJECT, *flags, "--columns", "list=y")
    expected = [values, np.float32(values.ravel()), Image.open(tmp_path / "in.jpg"), [2, 4]]
    for name, wanted in zip(inputs, expected):
        np.testing.assert_array_equal(np.load(tmp_path / f"{name}.npy"), wanted)


@pytest.mark.parametrize("command", ["trace", "tune"])
def test_trace_and_tune_take_columns(command, tmp_path):
    (tmp_path / "t.csv").write_text(TABLE)
    doubled = b.parallel("i", n("a"), b.store("a", [n("i")], b.element("a", n("i")) * 2))
    xml = b.project(b.array("a", "float", 1, role="input"), doubled)
    flags = f"--in=a={tmp_path}/t.csv", "--columns=a=y", f"--out=a={tmp_path}/a.csv"
    assert reply_of(command, xml, *flags)["ok"]
    assert (tmp_path / "a.csv").read_text() == "4\n8\n"


# ---- Over HTTP


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("served"), "--max-memory=200", "--max-disk=1") as running:
        yield running


def store(server, name, contents):
    response = server.request("POST", "/api/inputs?" + urlencode({"name": name}), contents)
    assert response.status == 201
    return json.load(response)["id"]


def last_line(server, route, xml, **query):
    response = server.request("POST", f"/api/{route}?{urlencode(query)}", xml)
    return json.loads(response.read().splitlines()[-1])


def preview(server, array, name, contents, xml=PROJECT, **query):
    stored = f"{array}={store(server, name, contents)}"
    return last_line(server, "preview", xml, stored=stored, **query)


@pytest.mark.sanitized
def test_a_preview_has_the_top_of_a_table_and_the_runs_verdict(server):
    reply = preview(server, "matrix", "t.csv", TABLE)
    assert "--columns matrix=x,y" in reply["diagnostics"][0]["message"] and "shape" not in reply
    assert reply["table"]["rows"] == [["al", "1.5", "2"], ["bo", "3", "4"]]
    assert reply["table"]["columns"] == [
        {"key": name, "heading": name, "numbers": name != "who"} for name in ("who", "x", "y")
    ]
    reply = preview(server, "matrix", "t.csv", TABLE, columns="matrix=y,x")
    assert (reply["ok"], reply["shape"], reply["table"]["taken"]) == (True, [2, 2], [2, 1])


def png_of(pixels):
    Image.fromarray(pixels).save(file := io.BytesIO(), "png")
    return file.getvalue()


BODY = [("hits", "u2", (2, 2)), ("kind", "i1"), ("at", "f4", 3), ("масса тела", "f8")]
BODY += [("tags", [("on", "?"), ("shape", "i8")], 2)]
PREVIEWS = [
    ("bodies", "b.npy", npy(np.zeros(5, BODY), version=(3, 0)), [5]),
    ("bodies", "b.npy", npy(np.zeros(5, BODY[1:]), version=(3, 0)), 'for the field "hits"'),
    ("rgb", "p.png", png_of(np.zeros((3, 5, 3), np.uint8)), [3, 5]),
    ("flat_points", "p.npy", npy(np.zeros((2, 4, 3))), [8]),
    ("ints", "late.csv", "1\n" * 9999 + "2.5\n", "line 10000"),
    ("list", "sheet.xlsx", "", '"sheet.xlsx" does not end in'),
]


@pytest.mark.sanitized
@pytest.mark.parametrize("case", PREVIEWS, ids=lambda case: str(case[3]))
def test_a_preview_knows_the_arrays_type(server, case):
    reply = preview(server, *case[:3])
    assert reply.get("shape") == case[3] or case[3] in reply["diagnostics"][0]["message"]


def test_a_preview_needs_only_the_array_to_be_sound(server):
    xml = b.project(b.array("a", "float", 1, role="input"), b.show(n("unknown")))
    assert preview(server, "a", "a.csv", "1\n2\n", xml)["shape"] == [2]
    assert preview(server, "b", "a.csv", "1\n", xml)["diagnostics"][0]["code"] == "usage"


def peak_megabytes(process):
    with open(f"/proc/{process.pid}/status") as status:
        return next(int(line.split()[1]) for line in status if line.startswith("VmHWM")) / 1024


def test_a_stored_input_serves_many_runs_from_the_disk(server):
    assert last_line(server, "run", LAST)["ok"]
    before = peak_megabytes(server.process)
    values = np.zeros(100 * 2**18, "f4")
    values[-1] = 7
    stored = store(server, "a.npy", npy(values))
    for _ in range(2):
        assert last_line(server, "run", LAST, stored=f"a={stored}")["stdout"] == "7\n"
    assert peak_megabytes(server.process) < before + 40
    assert server.request("DELETE", f"/api/inputs/{stored}").status == 200
    (refusal,) = last_line(server, "run", LAST, stored=f"a={stored}")["diagnostics"]
    assert refusal["code"] == "no-input"


def test_stored_inputs_have_limits(server):
    too_long = server.request("POST", "/api/inputs?name=a.npy", Content_Length=str(201 * 2**20))
    assert too_long.status == 413
    oldest, *_, newest = [store(server, "a.csv", "1\n") for _ in range(65)]
    statuses = [server.request("DELETE", f"/api/inputs/{id}").status for id in (oldest, newest)]
    assert statuses == [404, 200]


def test_a_class_server_stores_nothing_and_previews_what_is_sent():
    parts = [('name="project"', LAST), ('name="in:a"; filename="t.csv"', TABLE)]
    lead = "--cut\r\nContent-Disposition: form-data; "
    form = "".join(f"{lead}{head}\r\n\r\n{text}\r\n" for head, text in parts)
    with serving("--public-url", "http://127.0.0.1/") as shared:
        assert shared.request("POST", "/api/inputs?name=a.csv", "1\n").status == 404
        assert shared.request("POST", "/api/inputs?name=a", Content_Length=str(2**27)).status == 413
        for route, member, value in ("preview", "shape", [2]), ("run", "stdout", "3\n"):
            response = shared.request(
                "POST",
                f"/api/{route}?columns=a%3Dx",
                form + "--cut--\r\n",
                Content_Type="multipart/form-data; boundary=cut",
            )
            reply = json.loads(response.read().splitlines()[-1])
            assert reply.get(member) == value, reply


# ---- Saves

SAVES = b.project(
    b.parameter("k", 1),
    b.array("a", "int", 1, b.formula("i", n("k"))),
    b.count("j", 0, 2, b.add_to("a", [0], 10), h.save("a", "result.csv")),
)


@pytest.fixture
def save(tmp_path):
    """Runs SAVES, and gives the error's code, if any, and what result.csv then holds."""
    (tmp_path / "p.xml").write_text(SAVES)

    def run(*flags):
        state = {"XDG_STATE_HOME": str(tmp_path / "state")}
        reply = reply_of("run", tmp_path / "p.xml", *flags, env=state)
        assert not list(tmp_path.glob(".*"))
        codes = [found["code"] for found in reply["diagnostics"]]
        return codes, (tmp_path / "result.csv").read_text()

    return run


@pytest.mark.sanitized
def test_a_save_block_replaces_only_what_blockcl_wrote(save, tmp_path):
    assert save() == ([], "21\n")
    assert save("--set=k=2") == ([], "22\n")
    assert len(os.listdir(tmp_path / "state/blockcl/written")) == 2
    (tmp_path / "result.csv").write_text("22\nchecked by hand\n")
    assert save() == (["file-exists"], "22\nchecked by hand\n")
    assert save("--force") == ([], "21\n")
    (tmp_path / "result.csv").write_text("mine\n")
    assert save("--set=k=3", f"--out=a={tmp_path}/./result.csv") == ([], "23\n")
    assert save() == ([], "21\n")


def test_a_file_that_holds_the_result_already_is_no_loss(save, tmp_path):
    (tmp_path / "result.csv").write_text("11\n")
    assert save() == ([], "21\n")


def test_the_editor_gives_leave_for_one_file(tmp_path):
    (tmp_path / "result.csv").write_text("mine\n")
    with serving(tmp_path, env={"XDG_STATE_HOME": str(tmp_path / "state")}) as own:
        for query in {}, {"replace": "other.csv"}, {"force": "0"}:
            assert last_line(own, "run", SAVES, **query)["spared_file"] == "result.csv"
        assert (tmp_path / "result.csv").read_text() == "mine\n"
        assert last_line(own, "run", SAVES, replace="result.csv")["ok"]
    assert (tmp_path / "result.csv").read_text() == "21\n"


@pytest.mark.parametrize("is_killed", [False, True])
@pytest.mark.parametrize("front", ["export", "blockcl"])
def test_a_save_that_cannot_end_leaves_the_old_file(read, tmp_path, front, is_killed):
    limit = 8 * 2**20  # above the size of blockcl's own files

    def limit_files():
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL if is_killed else signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))

    np.save(tmp_path / "in.npy", np.zeros(limit // 4, "f4"))
    (tmp_path / "old.npy").write_text("old")
    (tmp_path / "link.npy").symlink_to("old.npy")
    (tmp_path / "p.xml").write_text(b.project(b.array("list", "float", 1, role="input")))
    command = [read.program] if front == "export" else [BLOCKCL, "run", "p.xml"]
    command += ["--in=list=in.npy", "--out=list=link.npy"]
    options = {"cwd": tmp_path, "capture_output": True, "timeout": 200}
    done = subprocess.run(command, preexec_fn=limit_files, restore_signals=False, **options)
    assert done.returncode == (-signal.SIGXFSZ if is_killed else 1), done.stderr
    assert (tmp_path / "old.npy").read_text() == "old"
    assert is_killed or b"Cannot save" in done.stderr and len(os.listdir(tmp_path)) == 4

    (tmp_path / "old.npy").chmod(0o640)
    assert subprocess.run(command, **options).returncode == 0
    assert np.load(tmp_path / "old.npy").size == limit // 4
    assert (tmp_path / "old.npy").stat().st_mode & 0o777 == 0o640


def test_two_arrays_are_not_saved_to_one_file(tmp_path):
    xml = b.project(b.array("a", "int", 1), b.array("c", "int", 1))
    reply = reply_of("run", xml, "--out=a=o.csv", "--out=c=./o.csv", cwd=tmp_path)
    assert reply["status"] == 2 and 'both "a" and "c"' in reply["diagnostics"][0]["message"]
    assert list(tmp_path.iterdir()) == []
