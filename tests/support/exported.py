"""One exported program with input arrays of many kinds. It takes long to build, so every test and
every worker of a session shares it."""

import fcntl
import os

from support import blocks as b
from support.product import execute, generate

MATRIX = b.shape(1, 1)
ARRAYS = {
    "list": ("float", 1),
    "ints": ("int", 1),
    "huge": ("ulong", 1),
    "flags": ("bool", 1),
    "matrix": ("double", MATRIX),
    "cube": ("int", b.shape(1, 1, 1)),
    "rgba": ("uchar4", MATRIX),
    "rgb": ("float3", MATRIX),
    "grey": ("int", MATRIX),
    "small": ("char", MATRIX),
}
PROJECT = b.project(
    b.parameter("n", 1, "uchar"),
    b.parameter("on", False),
    *[b.array(name, kind, size, role="input") for name, (kind, size) in ARRAYS.items()],
    b.show(b.join(b.name("n"), " ", b.name("on"))),
)


def make(folder):
    done = execute(["make", "-j2", "-C", folder, "CXXFLAGS=-O0 -Wall -Wextra -Wno-psabi -Werror"])
    assert (done.returncode, done.stderr) == (0, "")


def exported_program(tmp_path_factory):
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "exported"
    with open(folder.with_suffix(".lock"), "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / "program").exists():
            generate(PROJECT, folder)
            make(folder)
    return folder / "program"
