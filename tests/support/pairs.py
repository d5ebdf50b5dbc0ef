"""Pairs of kernels that do the same work. The first of each has a habit that slows a GPU."""

from support import blocks as b
from support.blocks import name as n

ITEM = n("i")
SIZE = n("side") * n("side")


def program(*body, kind="float"):
    """It launches the kernel `rounds` times, and prints a sum that does not depend on order."""
    return b.project(
        b.parameter("side", 64),
        b.parameter("rounds", 1),
        b.array("a", kind, SIZE, b.formula("i", ITEM % 7)),
        b.array("out", kind, SIZE),
        b.repeat(n("rounds"), b.launch("work", SIZE, n("a"), n("out"), n("side"), group=128)),
        b.declare("sum", 0, "long"),
        b.count("i", 0, SIZE, b.change("sum", b.cast(b.element("out", ITEM), "long"))),
        b.show(n("sum")),
        b.kernel(
            "work",
            [b.takes("a", kind, 1), b.takes("out", kind, 1), b.takes("side", "int")],
            b.declare("i", b.work_item()),
            *body,
        ),
    )


def copying(read_at, write_at):
    read = b.element("a", read_at).set(id="read")
    return program(b.store("out", [write_at], read + 1).set(id="write"))


def spread(stride):
    """Each element once, with neighbours `stride` apart."""
    return ITEM % (SIZE // stride) * stride + ITEM // (SIZE // stride)


def churn(rounds, factor):
    return b.repeat(rounds, b.assign("x", n("x") * n("x") * factor + 1))


def computing(*body):
    result = b.store("out", [ITEM], n("x") % 1000)
    return program(b.declare("x", b.element("a", 1), "uint"), *body, result, kind="uint")


def branching(run):
    is_even = b.compare(ITEM // run % 2, "==", 0)
    other_way = b.repeat(60, b.assign("x", b.bits(n("x") * n("x"), "^", 77) + 3))
    return computing(b.when(is_even, [churn(60, 3)], [other_way]).set(id="branch"))


def looping(run):
    return computing(churn(ITEM // run % 2 * 120, 3).set(id="loop"))


DOWN_COLUMNS = ITEM % n("side") * n("side") + ITEM // n("side")
PLAIN_COPY = copying(ITEM, ITEM)

# The marked kernel, its twin, and the mark's code and block.
PAIRS = {
    "reads down columns": (copying(DOWN_COLUMNS, ITEM), PLAIN_COPY, "uncoalesced", "read"),
    "writes down columns": (copying(ITEM, DOWN_COLUMNS), PLAIN_COPY, "uncoalesced", "write"),
    "reads every fourth element": (copying(spread(4), ITEM), PLAIN_COPY, "uncoalesced", "read"),
    "writes every second element": (copying(ITEM, spread(2)), PLAIN_COPY, "uncoalesced", "write"),
    "odd and even take other branches": (branching(1), branching(32), "divergence", "branch"),
    "only the odd ones loop": (looping(1), looping(32), "divergence", "loop"),
}

# These look alike, but cost a GPU little.
HARMLESS = {
    "reads every second element": copying(spread(2), ITEM),
    "reads backwards": copying(SIZE - 1 - ITEM, ITEM),
    "reads one place on": copying((ITEM + 1) % SIZE, ITEM),
    "reads its neighbour's": copying(b.bits(ITEM, "^", 1), ITEM),
    "all read one element": copying(b.number(3), ITEM),
}
