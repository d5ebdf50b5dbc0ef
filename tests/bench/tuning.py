"""Times a tuning on 128 MB against its launches and builds.

The builds are the same tuning on 256 x 256 elements. The launches are those that the reply lists,
with each candidate's first run and warm-up. Every tuning starts with an empty cache.

Usage, from tests/: python3 -m bench.tuning
"""

import sys
import tempfile
import time
from pathlib import Path

import numpy

from support import blocks as b
from support.blocks import name as n
from support.product import reply_of

ROUNDS = 3
SMALL, LARGE = 256, 4096
UNTIMED_LAUNCHES = 2
ALLOWED_RATIO = 1.5

SCALE = """
__kernel void scale(__global const float *a, __global float *c, int side)
{
    int at = get_global_id(1) * side + get_global_id(0);
    c[at] = 2 * a[at] + 1;
}
"""
TRANSPOSE = """
#define TILE 16
__kernel void transpose(__global const float *a, __global float *c, int side)
{
    __local float tile[TILE][TILE];
    int x = get_local_id(0), y = get_local_id(1);
    int left = get_group_id(0) * TILE, top = get_group_id(1) * TILE;
    tile[y][x] = a[(top + y) * side + left + x];
    barrier(CLK_LOCAL_MEM_FENCE);
    c[(left + y) * side + top + x] = tile[x][y];
}
"""


def gradient(side, fill=None):
    y, x = n("y"), n("x")
    across = b.element("a", y, b.call("min", x + 1, side - 1)) - b.element("a", y, x)
    down = b.element("a", b.call("min", y + 1, side - 1), x) - b.element("a", y, x)
    return b.project(
        b.array("a", "float", b.shape(side, side), fill, role="input"),
        b.array("c", "float", b.same_as("a")),
        b.parallel("y x", n("a"), b.store("c", [y, x], across * across + down * down)),
    )


def from_file(folder, side):
    return gradient(side), f"--in=a={folder}/{side}.npy"


def from_formula(folder, side):
    return (gradient(side, b.formula("y x", (n("y") * 3 + n("x")) % 17)),)


def imported(source, *flags):
    def case(folder, side):
        (folder / "kernel.cl").write_text(source)
        reply = reply_of("import", folder / "kernel.cl", "-o", "-", f"--global={side},{side}")
        return reply["xml"], f"--set=side={side}", f"--in=a={folder}/{side}.npy", *flags

    return case


CASES = {
    "a loop's groups, input from a file": from_file,
    "a loop's groups, input from a formula": from_formula,
    "an imported kernel's groups": imported(SCALE),
    "an imported kernel's TILE": imported(TRANSPOSE, "--try=TILE=4,8,32,64"),
}


def tune(arguments):
    """The seconds that it takes, and its candidates."""
    with tempfile.TemporaryDirectory() as cache:
        start = time.perf_counter()
        reply = reply_of("tune", *arguments, "--device=cpu", env={"XDG_CACHE_HOME": cache})
        seconds = time.perf_counter() - start
    assert reply["ok"] and all(each["compared"] for each in reply["candidates"][1:]), reply
    return seconds, reply["candidates"]


def launch_seconds(candidate):
    return (sum(candidate["times_ms"]) + UNTIMED_LAUNCHES * candidate["ms"]) / 1000


def main():
    is_within = True
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for side in (SMALL, LARGE):
            values = numpy.random.default_rng(1).random((side, side), "f4")
            numpy.save(folder / f"{side}.npy", values)
        for title, case in CASES.items():
            rounds = [[tune(case(folder, side)) for side in (SMALL, LARGE)] for _ in range(ROUNDS)]
            builds = min(small[0] for small, _ in rounds)
            total, candidates = min((large for _, large in rounds), key=lambda each: each[0])
            launches = sum(map(launch_seconds, candidates))
            ratio = total / (builds + launches)
            is_within &= ratio <= ALLOWED_RATIO
            print(
                f"{title}: {len(candidates)} candidates, kernel {candidates[0]['ms']:.1f} ms, "
                f"{total:.1f} s in all, builds {builds:.1f} s, launches {launches:.1f} s, "
                f"ratio {ratio:.2f}"
            )
    return 0 if is_within else 1


if __name__ == "__main__":
    sys.exit(main())
