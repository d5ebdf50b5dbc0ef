"""Misuse of groups, null pointers, qualifiers and part lines."""

from support import blocks as b
from support import values as v
from support.blocks import here, name as n
from support.diagnostics import assert_reported, for_each_case
from support.layouts import laid_out

LIST = b.array("a", "int", 2)


def on_device(*body):
    return b.parallel("i", 1, *body)


ERRORS = [
    ("unknown-name", "not known here", v.group(v.unset("x", "int")), b.show(here(n("x")))),
    ("wrong-place", "whole program", v.group(here(b.parameter("n", 1)))),
    ("unknown-name", "no type called", here(v.unset("x", "Missing"))),
    ("wrong-place", "only on the device", v.pointer("p", here(v.null("int")))),
    (
        *("type-mismatch", "needs a pointer to local int", LIST),
        on_device(v.pointer("p", v.null("int", "LOCAL")), b.assign("p", here(n("a")))),
    ),
    ("wrong-place", "only on the device", LIST, here(v.hint("a"))),
    ("wrong-place", "made on the host", LIST, on_device(here(v.hint("a")))),
    ("type-mismatch", "is a constant", b.constant("N", 1), on_device(here(v.hint("N")))),
    ("unknown-name", "not known", on_device(here(v.hint("x")), v.unset("x", "int"))),
    (
        *("type-mismatch", "“own” is neither"),
        on_device(b.array("own", "int", 2), here(v.hint("own", "RESTRICT"))),
    ),
    (
        *("type-mismatch", "cannot be volatile", b.array("m", "float4", b.shape(1, 1))),
        b.kernel("k", [v.takes_image("image")], here(v.hint("image"))),
        b.launch("k", 1, n("m")),
    ),
    (
        *("split-records", "cannot be volatile", v.record("R", v.has("n", "int"))),
        b.kernel("k", [here(b.takes("list", "R", 1))], v.hint("list")),
        *(laid_out("soa", "records", "R", 2), b.launch("k", 1, n("records"))),
    ),
    ("type-mismatch", "is a list", here(b.array("a", "int", b.shape(2, 2), role="flat_input"))),
    ("wrong-place", "whole program", v.group(here(b.array("a", "int", 2, role="flat_input")))),
    ("bad-format", "room for 2", here(v.print_part("%d %d", 1))),
]
WARNINGS = [
    ("bad-format", "To end the line", here(v.print_part("done\\n"))),
    ("out-of-bounds", "leads nowhere", on_device(b.declare("x", here(v.at(v.null("int")))))),
]


@for_each_case(ERRORS, WARNINGS)
def test_is_reported(severity, case):
    assert_reported(severity, case)
