"""A write that fails leaves the old file whole, and is never taken for a success."""

import os
import resource
import signal
import subprocess

import pytest

from support.product import blockcl, example, generate
from support.server import BLOCKCL, ROOT

pytestmark = pytest.mark.sanitized

SOURCE = ROOT / "tests/import/flow.cl"


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def with_room_for(size, *arguments):
    def limit_files():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

    command = [BLOCKCL, *map(str, arguments)]
    return subprocess.run(command, preexec_fn=limit_files, capture_output=True, text=True)


def test_an_export_is_replaced_whole_or_not_at_all(tmp_path):
    generate(example("vector_add"), tmp_path)
    before = contents(tmp_path)
    # Its kernels would fit, and are written first.
    done = with_room_for(2000, "generate", example("pi"), "-o", tmp_path)
    assert done.returncode == 1 and "File too large" in done.stderr
    assert contents(tmp_path) == before


def test_an_import_leaves_no_fragment(tmp_path):
    assert blockcl("import", SOURCE, "-o", tmp_path / "old.xml").returncode == 0
    before = contents(tmp_path)
    size = len(before[tmp_path / "old.xml"]) // 2
    done = with_room_for(size, "import", SOURCE, "--global", 8, "-o", tmp_path / "old.xml")
    assert done.returncode == 1 and "old.xml: File too large" in done.stderr
    assert contents(tmp_path) == before


def test_a_replaced_file_keeps_its_mode_and_the_link_to_it(tmp_path):
    generate(example("vector_add"), tmp_path / "out")
    real = (tmp_path / "out/host.cpp").rename(tmp_path / "real.cpp")
    real.chmod(0o640)
    (tmp_path / "out/host.cpp").symlink_to("../real.cpp")
    host, _ = generate(example("pi"), tmp_path / "out")
    assert os.readlink(tmp_path / "out/host.cpp") == "../real.cpp"
    assert (real.read_text(), real.stat().st_mode & 0o777) == (host, 0o640) and "pi" in host


@pytest.mark.parametrize(
    "arguments",
    [
        ["check", example("pi"), "--json"],
        ["run", example("vector_add"), "--json"],
        ["trace", example("vector_add")],
        ["import", SOURCE, "-o", "-"],
        ["blocks"],
        ["--version"],
    ],
    ids=lambda arguments: arguments[0],
)
def test_output_that_cannot_be_written_is_a_failure(arguments):
    with open("/dev/full", "w") as full:
        done = subprocess.run([BLOCKCL, *arguments], stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 1 and "could not be written" in done.stderr
