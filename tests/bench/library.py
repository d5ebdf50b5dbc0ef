"""Times a library's later calls, from C and from Python, against OpenCL calls written by hand.

Usage, from tests/: python3 -m bench.library [cpu|gpu]
"""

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
    done = execute(["g++", "-O2", source, "-o", scratch / "calls", *flags, "-lOpenCL"])
    assert done.returncode == 0, done.stderr


def from_python(context, length, calls):
    a, half = np.arange(length, dtype="f4"), np.full(length, 0.5, "f4")
    times = []
    for _ in range(calls):
        start = time.perf_counter()
        c = context.run(a=a, b=half)["c"]
        times.append((time.perf_counter() - start) * 1e6)
    assert np.array_equal(c, a + half)
    return statistics.median(times)


def main(scratch, device="cpu"):
    build(scratch)
    sys.path.insert(0, str(scratch / "proven"))
    context = importlib.import_module("proven").Context(device)
    ratios = {}
    for length, rounds in ROUNDS.items():
        done = execute([scratch / "calls", device, length, rounds])
        assert done.returncode == 0, done.stderr
        times = {name: float(us) for name, us in (x.split("\t") for x in done.stdout.splitlines())}
        times["Python"] = from_python(context, length, 10 * rounds)
        ratios[length] = times["C"] / times["by hand"]
        shown = [f"{name} {us:.0f} µs ({us / times['by hand']:.2f})" for name, us in times.items()]
        print(f"{length:>10,} elements:", "; ".join(shown))
    return ratios[1000] > ALLOWED_RATIO


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        sys.exit(main(Path(folder), *sys.argv[1:]))
