"""Programs with a mistake that people really make. Each is its corrected twin when `mended`."""

from support import blocks as b
from support import values as v
from support.blocks import name as n


def on(block, block_id):
    return block.set(id=block_id)


def in_groups(data, items, group, *body, results=4):
    """A kernel with the input `a` and the output `out`, which is printed."""
    return [
        b.array("a", "int", len(data.split()), b.numbers(data)),
        b.array("out", "int", results),
        b.launch("work", items, n("a"), n("out"), group=group),
        b.show(n("out")),
        b.kernel(
            "work",
            [b.takes("a", "int", 1), b.takes("out", "int", 1)],
            b.declare("i", b.work_item()),
            *body,
        ),
    ]


def reversal(mended, memory="local"):
    return in_groups(
        *("1 2 3 4", 4, 4),
        b.local_array("tile", "int", 4),
        on(b.store("tile", [n("i")], b.element("a", n("i"))), "write"),
        *[on(b.barrier(memory), "barrier")] * mended,
        on(b.store("out", [n("i")], on(b.element("tile", 3 - n("i")), "read")), "use"),
    )


def wrong_barrier(mended):
    return reversal(True, "local" if mended else "global")


def two_tiles(mended):
    return in_groups(
        *("1 2 3 4 5 6 7 8", 4, 4),
        b.local_array("tile", "int", 4),
        b.declare("sum", 0),
        b.count(
            *("t", 0, 2),
            on(b.store("tile", [n("i")], b.element("a", n("t") * 4 + n("i"))), "write"),
            b.barrier(),
            on(b.change("sum", on(b.element("tile", 3 - n("i")), "read")), "use"),
            *[b.barrier()] * mended,
        ),
        b.store("out", [n("i")], n("sum")),
    )


def shared_total(mended, size=4):
    value = b.element("a", n("i"))
    add = b.atomic("add", "total", 0, value) if mended else b.add_to("total", [0], value)
    return [
        b.array("a", "int", size, b.formula("i", n("i") + 1)),
        b.array("total", "int", 1),
        b.parallel("i", n("a"), on(add, "write")),
        b.show(n("total")),
    ]


def early_return(mended):
    leave = b.when(b.compare(n("i"), "==", 3), [b.stop()])
    wait = on(b.barrier(), "barrier")
    return in_groups(
        "1", 4, 4, *([wait, leave] if mended else [leave, wait]), b.store("out", [n("i")], 1)
    )


def guarded_barrier(mended):
    body = [on(b.barrier(), "barrier"), b.store("out", [n("i")], 1)]
    return in_groups(
        "1", 4, 4, b.when(b.compare(n("i"), "<", b.size("out")), body), results=3 + mended
    )


def waiting_for_groups(mended):
    scale = on(b.store("a", [n("i")], b.element("a", n("i")) * 10), "write")
    reverse = b.store("out", [n("i")], on(b.element("a", 3 - n("i")), "read"))
    if not mended:
        return in_groups("1 2 3 4", 4, 2, scale, b.barrier("global"), reverse)
    first, *rest = in_groups("1 2 3 4", 4, 2, reverse)
    return [first, b.parallel("i", 4, scale), *rest]


def loose_guard(mended):
    guard = on(b.compare(n("i"), ">=" if mended else ">", b.size("out")), "guard")
    return in_groups(
        "1",
        8,
        4,
        b.when(guard, [b.stop()]),
        on(b.store("out", [n("i")], n("i")), "write"),
        results=6,
    )


def unset_histogram(mended):
    is_bin = b.compare(n("i"), "<", 2)
    return in_groups(
        *("1 2 3 4", 4, 4),
        on(b.local_array("bins", "int", 2), "bins"),
        *[b.when(is_bin, [b.store("bins", [n("i")], 0)]), b.barrier()] * mended,
        on(b.atomic("add", "bins", b.element("a", n("i")) % 2, 1), "count"),
        b.barrier(),
        b.when(is_bin, [b.store("out", [n("i")], b.element("bins", n("i")))]),
        results=2,
    )


def large_square(mended, on_host=False):
    kind = "long" if mended else "int"
    store = b.store("a", [0], on(b.element("a", 0) * b.element("a", 0), "product"))
    return [
        b.array("a", kind, 1, b.numbers("50000")),
        store if on_host else b.parallel("i", 1, store),
        b.show(n("a")),
    ]


def zero_divisor(mended, on_host=False):
    divisor = b.element("a", n("i")) - (0 if mended else 3)
    store = b.store("a", [n("i")], on(b.number(12) // divisor, "quotient"))
    return [
        b.array("a", "int", 4, b.numbers("1 2 3 4")),
        b.count("i", 0, 4, store) if on_host else b.parallel("i", 4, store),
        b.show(n("a")),
    ]


def column_past_its_row(mended):
    """The element exists, in the next row."""
    column = (n("x") + 1) % 3 if mended else n("x") + 1
    return [
        b.array("a", "int", b.shape(2, 3), b.formula("y x", n("y") * 3 + n("x"))),
        b.array("out", "int", 3),
        b.parallel("x", 3, b.store("out", [n("x")], on(b.element("a", 0, column), "read"))),
        b.show(n("out")),
    ]


def pointer_past_the_end(mended):
    return in_groups(
        *("1 2 3 4", 4, 4),
        v.pointer("p", v.address(b.element("a", n("i")))),
        b.store("out", [n("i")], on(v.at(n("p") + (0 if mended else 1)), "read")),
    )


def odd_reduction(mended):
    """Halving 6 gives 3 and then 1, which leaves an element out."""
    partner = n("i") + n("step")
    takes_part = b.logic(b.compare(n("i"), "<", n("step")), "AND", b.compare(partner, "<", 6))
    *start, show, kernel = in_groups(
        *("1 2 3 4 5 6", 6, 6),
        b.for_loop(
            *("step", 4 if mended else 3, b.compare(n("step"), ">", 0), n("step") // 2),
            b.when(takes_part, [b.add_to("a", [n("i")], b.element("a", partner))]),
            b.barrier("global"),
        ),
        b.when(b.compare(n("i"), "==", 0), [b.store("out", [0], b.element("a", 0))]),
        results=1,
    )
    expected = b.array("expected", "int", 1, b.numbers("21"))
    return [*start, show, expected, on(b.matches("out", "expected"), "compare"), kernel]


def host_index(mended):
    return [
        b.array("a", "int", 3),
        b.count("i", 0, 3 if mended else 4, on(b.store("a", [n("i")], 1), "write")),
        b.show(n("a")),
    ]
