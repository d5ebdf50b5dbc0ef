"""One exported program with input arrays of many kinds. It takes long to build, so every test and
every worker of a session shares it."""

import fcntl
import os

from support import blocks as b
from support import values as v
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
    "pairs": ("float2", 1),
    "photo": ("uchar3", MATRIX),
    "points": ("float3", 1),
    "bodies": ("Body", 1),
    "board": ("Tag", MATRIX),
}
FLAT_LISTS = {"flat": "float", "flat_points": "float3", "flat_tags": "Tag"}
RECORDS = [
    v.record("Tag", v.has("on", "bool"), v.has("shape", "long")),
    v.record(
        "Body",
        v.has("kind", "char"),
        v.has("at", "float3"),
        v.has("масса тела", "double"),
        v.has("tags", "Tag", 2),
        v.has("hits", "ushort", b.shape(2, 2)),
    ),
]
PROJECT = b.project(
    *RECORDS,
    b.parameter("n", 1, "uchar"),
    b.parameter("on", False),
    *[b.array(name, kind, size, role="input") for name, (kind, size) in ARRAYS.items()],
    *[b.array(name, kind, 1, role="flat_input") for name, kind in FLAT_LISTS.items()],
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
