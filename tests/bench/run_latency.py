"""Times Run through the server against g++ and opencl.hpp by hand, in turns.

Usage, from tests/: python3 -m bench.run_latency
"""

import itertools
import json
import statistics
import sys
import tempfile
import time
from pathlib import Path

from support import blocks as b
from support.blocks import name as n
from support.product import execute
from support.server import serving

ROUNDS = 9
STEPS = 20
SMALL, LARGE = 1024, 1 << 23
# Whether the host and the kernel change, and how many times as fast the server must be.
EDITS = {
    "host and kernel edited": (True, True, 6),
    "host edited": (True, False, 10),
    "unchanged": (False, False, 15),
}
ALLOWED_KERNEL_RATIO = 1.1


def project(start, salt):
    item = b.element("values", b.work_item())
    step = b.store("values", [b.work_item()], (item * 31 + salt) % 1009)
    return b.project(
        b.parameter("n", SMALL),
        b.array("values", "int", n("n"), b.formula("i", n("i") + start)),
        b.launch("scramble", n("n"), n("values"), group=64),
        b.show(b.element("values", 5)),
        b.kernel("scramble", [b.takes("values", "int", 1)], b.repeat(STEPS, step)),
    )


def expected(start, salt):
    value = 5 + start
    for _ in range(STEPS):
        value = (value * 31 + salt) % 1009
    return f"{value}\n"


def through_server(server, start, salt, size=SMALL):
    path = f"/api/run?device=cpu&set=n%3D{size}"
    *_, reply = map(json.loads, server.request("POST", path, project(start, salt)))
    assert reply["stdout"] == expected(start, salt), reply
    return reply["launches"][0]["ms"]


def by_hand(folder, start, salt, size=SMALL, compiles=True):
    source = Path(__file__).with_name("by_hand.cpp")
    if compiles:
        done = execute(["g++", "-O2", f"-DSTART={start}", source, "-lOpenCL"], cwd=folder)
        assert done.returncode == 0, done.stderr
    done = execute(["./a.out", size], cwd=folder, env={"POCL_CACHE_DIR": str(folder / "pocl")})
    assert done.stdout == expected(start, salt), done
    return float(done.stderr)


def timed(action, *arguments):
    began = time.perf_counter()
    action(*arguments)
    return (time.perf_counter() - began) * 1000


def medians(pairs):
    return [statistics.median(side) for side in zip(*pairs)]


def compare(server, folder):
    fresh = itertools.count(1)
    start = salt = 0
    times = {edit: [] for edit in EDITS}
    # The first round warms both sides up.
    for _, (edit, (host, kernel, _)) in itertools.product(range(ROUNDS + 1), EDITS.items()):
        start, salt = next(fresh) if host else start, next(fresh) if kernel else salt
        code = server.json("POST", "/api/generate", project(start, salt))
        (folder / "kernel.cl").write_text(code["kernel"])
        times[edit].append(
            (timed(by_hand, folder, start, salt), timed(through_server, server, start, salt))
        )
    is_met = True
    for edit, (_, _, target) in EDITS.items():
        theirs, ours = medians(times[edit][1:])
        print(f"{edit}: by hand {theirs:.0f} ms, server {ours:.0f} ms,", end=" ")
        print(f"{theirs / ours:.1f} times as fast (target {target})")
        is_met &= theirs / ours >= target
    theirs, ours = medians(
        (by_hand(folder, start, salt, LARGE, False), through_server(server, start, salt, LARGE))
        for _ in range(ROUNDS)
    )
    print(f"the kernel on {LARGE} elements: by hand {theirs:.1f} ms, server {ours:.1f} ms")
    return is_met and ours / theirs <= ALLOWED_KERNEL_RATIO


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        with serving(scratch, "--no-open", env={"XDG_CACHE_HOME": scratch}) as running:
            sys.exit(not compare(running, Path(scratch)))
