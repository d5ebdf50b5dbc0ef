"""Times a library's later calls, from C and from Python, against OpenCL calls written by hand.

Usage, from tests/: python3 -m bench.library [cpu|gpu]
"""

import ctypes
import importlib
import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from support import blocks as b
from support.library import generate_library, make
from support.product import execute

ALLOWED_RATIO = 2
ROUNDS = {1000: 300, 100_000: 50, 10_000_000: 3}


def adding(place):
    i = b.name("i")
    return b.project(
        b.array("a", "float", 1, role="input"),
        b.array("b", "float", b.same_as("a"), role="input"),
        b.array("c", "float", b.same_as("a")),
        b.parallel("i", b.size("a"), b.store("c", [i], b.element("a", i) + b.element("b", place))),
        b.show_arrays("c"),
    )


# An index that is read from memory cannot be proven safe. This one is always 0.
PROJECTS = {
    "proven": adding(b.name("i")),
    "tested": adding(b.cast(b.element("b", b.name("i")), "int")),
}


def build(scratch):
    flags = []
    for name, project in PROJECTS.items():
        generate_library(project, scratch / name, name)
        if flags:
            shutil.copy(scratch / "proven/runtime.o", scratch / name)
        make(scratch / name, "-j4")
        flags += [scratch / name / f"lib{name}.so", f"-Wl,-rpath,{scratch / name}"]
    source = Path(__file__).with_name("library_calls.cpp")
    done = execute(
        ["g++", "-O2", "-shared", "-fPIC", source, "-o", scratch / "calls.so", *flags, "-lOpenCL"]
    )
    assert done.returncode == 0, done.stderr


def from_c(timer, device):
    timer.restype = ctypes.c_double
    timer.argtypes = [ctypes.c_char_p, ctypes.c_size_t, *[ctypes.c_void_p] * 3]

    def call(first, second):
        total = np.ones_like(first)
        places = (array.ctypes.data for array in (first, second, total))
        return timer(device.encode(), len(first), *places), total

    return call


def from_python(context):
    def call(first, second):
        start = time.perf_counter()
        total = context.run(a=first, b=second)["c"]
        return (time.perf_counter() - start) * 1e6, total

    return call


def medians(calls, length, rounds):
    """In turns of ten calls, as a caller's loop would make them."""
    first, second = np.arange(length, dtype="f4"), np.full(length, 0.5, "f4")
    times = {name: [] for name in calls}
    for _ in range(rounds):
        for name, call in calls.items():
            for _ in range(10):
                taken, total = call(first, second)
                times[name].append(taken)
            assert np.array_equal(total, first + second) and taken > 0, name
    return {name: statistics.median(taken) for name, taken in times.items()}


def main(scratch, device="cpu"):
    build(scratch)
    sys.path.insert(0, str(scratch / "proven"))
    timers = ctypes.CDLL(str(scratch / "calls.so"))
    calls = {
        "by hand": from_c(timers.time_by_hand, device),
        "C": from_c(timers.time_proven, device),
        "C, tested": from_c(timers.time_tested, device),
        "Python": from_python(importlib.import_module("proven").Context(device)),
    }
    worst = {}
    for length, rounds in ROUNDS.items():
        times = medians(calls, length, rounds)
        worst[length] = max(times.values()) / times["by hand"]
        shown = [f"{name} {us:.0f} µs ({us / times['by hand']:.2f})" for name, us in times.items()]
        print(f"{length:>10,} elements:", "; ".join(shown))
    return worst[1000] > ALLOWED_RATIO


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        sys.exit(main(Path(folder), *sys.argv[1:]))
