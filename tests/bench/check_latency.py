"""Times a check of 1,024 work-items against a plain run, each of a newly edited kernel.

Usage, from tests/: python3 -m bench.check_latency
"""

import itertools
import json
import sys
import tempfile

from bench.run_latency import ROUNDS, medians, project, timed
from support import blocks as b
from support.blocks import name as n
from support.server import serving


def elementwise(salt):
    return b.project(
        b.array("a", "int", 1024, b.formula("i", n("i"))),
        b.parallel("i", n("a"), b.store("a", [n("i")], b.element("a", n("i")) + salt)),
        b.show(b.element("a", 5)),
    )


def reduction(salt):
    me = b.work_item("get_local_id")
    add = b.add_to("tile", [me], b.element("tile", me + n("step")))
    return b.project(
        b.array("a", "int", 1024, b.formula("i", n("i"))),
        b.launch("total", 1024, n("a"), group=64),
        b.show(b.element("a", 5)),
        b.kernel(
            "total",
            [b.takes("a", "int", 1)],
            b.local_array("tile", "int", 64),
            b.store("tile", [me], b.element("a", b.work_item()) + salt),
            b.for_loop(
                *("step", 32, b.compare(n("step"), ">", 0), n("step") // 2),
                b.barrier(),
                b.when(b.compare(me, "<", n("step")), [add]),
            ),
            b.store("a", [b.work_item()], b.element("tile", me)),
        ),
    )


PROGRAMS = {
    "one sum for each": elementwise,
    "a reduction in local memory": reduction,
    "a loop of 20 rounds": lambda salt: project(0, salt),
}


def run(server, xml, query):
    *_, reply = map(json.loads, server.request("POST", f"/api/run?device=cpu{query}", xml))
    assert reply["ok"], reply


def compare(server):
    salts = itertools.count(1)
    is_met = True
    for title, program in PROGRAMS.items():
        times = [
            [timed(run, server, program(next(salts)), query) for query in ("", "&checked=1")]
            for _ in range(ROUNDS + 1)
        ]
        plain, checked = medians(times[1:])
        print(f"{title}: plain {plain:.0f} ms, checked {checked:.0f} ms")
        is_met &= checked <= plain
    return is_met


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        with serving(scratch, "--no-open", env={"XDG_CACHE_HOME": scratch}) as running:
            sys.exit(not compare(running))
