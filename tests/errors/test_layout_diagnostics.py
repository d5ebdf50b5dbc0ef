"""Faults with the layouts of arrays."""

from support import blocks as b
from support import values as v
from support.blocks import element, here, name as n
from support.diagnostics import assert_reported, for_each_case
from support.layouts import laid_out, layout_parameter

R = v.record("R", v.has("id", "int"), v.has("mass", "float"))
A = laid_out("soa", "a", "R", 4)


def on_device(*body):
    return b.parallel("i", 1, *body)


def pointer_to(place):
    return v.pointer("p", here(v.address(place)))


ERRORS = [
    ("split-records", "layout of “a”", R, A, on_device(pointer_to(element("a", 1)))),
    ("split-records", "a pointer", R, A, on_device(pointer_to(v.field(element("a", 1), "id")))),
    ("split-records", "raw text", R, A, on_device(here(v.raw("a[0].id = 1;")))),
    (
        "split-records",
        "layout of “a”",
        R,
        layout_parameter("layout", "aos"),
        laid_out("layout", "a", "R", 4),
        b.function("f", "void", [b.takes("inner", "R", 1)], pointer_to("inner")),
        b.kernel("k", [b.takes("outer", "R", 1)], b.do("f", n("outer"))),
        b.launch("k", 1, n("a")),
    ),
    (
        "split-records",
        "Use an index",
        R,
        A,
        b.function("f", "void", [v.takes_pointer("p", "R")]),
        on_device(b.do("f", here(n("a")))),
    ),
    ("unknown-name", "no layout called “soa8”", R, here(laid_out("soa8", "a", "R", 4))),
    ("unknown-name", "not known", layout_parameter(), b.show(here(n("layout")))),
    ("duplicate-name", "“n”", b.parameter("n", 1), here(layout_parameter("n"))),
    ("duplicate-name", "“layout”", layout_parameter(), here(layout_parameter())),
    ("wrong-place", "A parameter belongs", b.repeat(2, here(layout_parameter()))),
    (
        "too-large",
        "at most 1024 bytes",
        v.record("Big", v.has("items", "int", 257)),
        here(laid_out("soa16", "a", "Big", 4)),
    ),
]

WARNINGS = [
    ("no-effect", "only an array of records", here(laid_out("soa", "a", "float", 4))),
    ("no-effect", "that the host makes", R, on_device(here(laid_out("soa", "a", "R", 4)))),
]


@for_each_case(ERRORS, WARNINGS)
def test_is_reported(severity, case):
    assert_reported(severity, case)
