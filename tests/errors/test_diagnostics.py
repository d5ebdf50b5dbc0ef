"""Each faulty program gets one diagnostic, on the block marked `here`."""

from support import blocks as b
from support.blocks import Block, here, name as n
from support.diagnostics import assert_reported, for_each_case
from support.product import diagnostics_of, reply_of


def list_a():
    return b.array("a", "float", 4)


def copy_kernel(*body):
    return b.kernel("k", [b.takes("data", "float", 1)], *body)


def launch(*arguments, items=4, **options):
    return b.launch("k", items, *arguments, **options)


# The code, a part of the message, and the blocks.
ERRORS = [
    ("unknown-block", "“teleport”", here(Block("teleport"))),
    ("unknown-block", "“teleport”", b.show(here(Block("teleport")))),
    (
        "bad-block",
        "cannot be “TIMES”",
        b.show(here(Block("math_arithmetic", {"OP": "TIMES"}, A=1, B=2))),
    ),
    ("bad-block", "field “COLOUR”", b.show(here(Block("text", {"COLOUR": "red"})))),
    ("bad-block", "socket “C”", b.show(here(Block("math_arithmetic", A=1, B=2, C=3)))),
    ("bad-block", "socket “ELSE”", here(Block("controls_if", IF0=True, ELSE=[b.show(1)]))),
    ("bad-block", "from 0 to 1000", b.show(here(Block("text_join", mutation={"items": 2**31})))),
    ("bad-block", "is a statement", b.show(here(b.show(1)))),
    ("bad-block", "is a value", b.repeat(2, here(b.number(1)))),
    ("empty-socket", "something to print", here(b.show(None))),
    ("empty-socket", "a value", b.show(here(Block("math_arithmetic", A=None, B=None)))),
    ("empty-socket", "a condition", here(b.when(None, []))),
    ("empty-socket", "a size", here(b.array("a", "int", None)), b.show(b.element("a", 0))),
    ("empty-socket", "Enable", here(b.show(b.number(1).set(disabled="true")))),
    ("bad-number", "with a point", b.show(here(b.number("2,5")))),
    ("bad-number", "“1); evil(”", b.show(here(b.number("1); evil(")))),
    ("type-mismatch", "is text, but its socket needs a number", b.show(here("two") + 1)),
    ("type-mismatch", "needs true or false", b.when(here(1), [])),
    ("type-mismatch", "“a” is a list of float", list_a(), b.show(here(n("a")) * 2)),
    ("type-mismatch", "true or false", b.declare("x", 1), b.assign("x", here(True))),
    ("type-mismatch", "whole number", list_a(), b.show(b.element("a", here(b.number(3) / 2)))),
    ("type-mismatch", "with 1 index", list_a(), b.show(here(b.element("a", 0, 0)))),
    ("type-mismatch", "not an array", b.declare("x", 1), b.show(here(b.element("x", 0)))),
    ("type-mismatch", "no rows", list_a(), b.show(here(b.size("a", "rows")))),
    ("type-mismatch", "with 1 index", list_a(), here(b.parallel("y x", n("a")))),
    (
        "type-mismatch",
        "with 2 indices",
        b.array("m", "int", b.shape(2, 2), here(b.formula("i", 1))),
    ),
    ("type-mismatch", "whole numbers", b.show(here(b.number(7.5) // 2))),
    ("type-mismatch", "needs text", b.show(b.choice(True, "a", here(1)))),
    ("type-mismatch", "%d needs a whole number", b.printf("%d", here(2.5))),
    ("type-mismatch", "%s needs text", b.printf("%s", here(2))),
    (
        "type-mismatch",
        "takes a list of float as “data”, but this is a list of int",
        b.array("a", "int", 4),
        launch(here(n("a"))),
        copy_kernel(),
    ),
    ("unknown-name", "“x” is not known", b.show(here(n("x")))),
    ("unknown-name", "“x” is not known", b.repeat(1, b.declare("x", 1)), b.show(here(n("x")))),
    ("unknown-name", "“x” is not known", b.declare("x", here(n("x")))),
    (
        "unknown-name",
        "under “takes”",
        list_a(),
        launch(n("a")),
        copy_kernel(b.declare("x", here(b.size("a")))),
    ),
    ("unknown-name", "no kernel called “k”", here(launch())),
    ("duplicate-name", "“x”", b.declare("x", 1), here(b.declare("x", 2))),
    ("missing-name", "needs a name", here(b.declare(" ", 1))),
    ("read-only", "a parameter", b.parameter("p", 1), here(b.assign("p", 2))),
    ("read-only", "set by its loop", b.count("i", 0, 3, here(b.change("i", 1)))),
    (
        "read-only",
        "its own copy",
        b.declare("sum", 0),
        b.parallel("i", 4, here(b.change("sum", n("i")))),
    ),
    ("wrong-place", "only on the device", b.show(here(b.work_item()))),
    ("wrong-place", "print formatted", b.parallel("i", 4, here(b.show(1)))),
    ("wrong-place", "only on the host", b.parallel("i", 4, here(b.parallel("j", 4)))),
    ("wrong-place", "only on the host", list_a(), b.parallel("i", 4, here(b.swap("a", "a")))),
    (
        "wrong-place",
        "host cannot see it",
        here(b.local_array("t", "int", 4)),
        b.show(b.element("t", 0)),
    ),
    (
        "wrong-place",
        "outside any loop",
        list_a(),
        launch(n("a")),
        copy_kernel(b.repeat(1, here(b.local_array("t", "int", 4)))),
    ),
    ("wrong-place", "Use a kernel block", b.parallel("i", 4, here(b.barrier()))),
    ("wrong-place", "only on the device", here(b.barrier())),
    ("wrong-place", "whole program", b.repeat(1, here(b.constant("N", 1)))),
    (
        "recursion",
        "call itself",
        b.parallel("i", 4, b.do("f")),
        b.function("f", "void", [], b.do("g")),
        b.function("g", "void", [], here(b.do("f"))),
    ),
    (
        "wrong-place",
        "function that the device calls",
        b.parallel("i", 4, b.do("f")),
        b.function("f", "void", [], here(b.show(1))),
    ),
    (
        "wrong-place",
        "only on the device",
        b.do("f"),
        b.function("f", "void", [], b.declare("i", here(b.work_item()))),
    ),
    (
        "wrong-place",
        "Use a kernel block",
        b.parallel("i", 4, here(b.do("f"))),
        b.function("f", "void", [], b.barrier()),
    ),
    ("wrong-place", "ends a function", here(b.returns(1))),
    (
        "wrong-place",
        "needed twice",
        b.parallel("i", here(b.invoke("f"))),
        b.function("f", "int", [], b.returns(1)),
    ),
    ("wrong-place", "inside a switch", b.repeat(2, b.switch(1, b.case(1, here(b.jump("break")))))),
    (
        "missing-return",
        "without a result",
        b.do("f"),
        here(b.function("f", "int", [], b.when(True, [b.returns(1)]))),
    ),
    ("type-mismatch", "returns nothing", b.show(here(b.invoke("f"))), b.function("f", "void", [])),
    (
        "type-mismatch",
        "returns nothing",
        b.do("f"),
        b.function("f", "void", [], here(b.returns(1))),
    ),
    (
        "unknown-name",
        "in this function",
        b.declare("x", 1),
        b.do("f"),
        b.parallel("i", 4, b.do("f")),
        b.function("f", "void", [], b.declare("y", here(n("x")))),
    ),
    ("argument-count", "function “f”", here(b.do("f", 1)), b.function("f", "void", [])),
    ("duplicate-case", "“2”", b.switch(1, b.case(2), here(b.case(b.number(1) + 1)))),
    ("not-constant", "fixed whole number", b.declare("x", 1), b.switch(1, b.case(here(n("x"))))),
    ("not-constant", "fixed size", b.parallel("i", 4, here(b.array("p", "int", n("i"))))),
    ("not-constant", "use a variable", b.constant("N", here(b.call("sqrt", 2)))),
    ("duplicate-name", "“N”", b.constant("N", 1), here(b.declare("N", 2))),
    ("read-only", "a constant", b.constant("N", 1), here(b.assign("N", 2))),
    ("bad-size", "at most 8192 bytes", b.parallel("i", 4, here(b.array("p", "int", 3000)))),
    ("bad-size", "3 elements, but there are 2", b.array("a", "int", 3, here(b.numbers("1 2")))),
    ("bad-number", "with a point", b.array("a", "float", 2, here(b.numbers("1,5 2")))),
    (
        "type-mismatch",
        "int, uint, long, ulong",
        list_a(),
        b.parallel("i", 4, here(b.atomic("add", "a", 0, 1))),
    ),
    ("type-mismatch", "a whole number", b.show(b.bits(here(1.5), "&", 1))),
    (
        "type-mismatch",
        "needs a list of float",
        list_a(),
        b.array("b", "int", 4),
        here(b.swap("a", "b")),
    ),
    ("out-of-range", "0 to 31 places", b.declare("x", 1), b.show(here(b.bits(n("x"), "<<", 32)))),
    (
        "out-of-bounds",
        "must be below 4",
        list_a(),
        b.array("b", "int", b.same_as("a")),
        b.show(b.element("b", here(4))),
    ),
    ("wrong-place", "not in a loop", here(b.jump("break"))),
    ("wrong-place", "cannot be left early", b.repeat(2, b.parallel("i", 4, here(b.jump("break"))))),
    ("wrong-place", "whole program", b.repeat(2, here(b.parameter("p", 1)))),
    ("wrong-place", "before any parallel work", b.parallel("i", 4), here(b.use_device("cpu"))),
    ("argument-count", "has 1 parameter, but this block gives it 0", here(launch()), copy_kernel()),
    (
        "launch-size",
        "10 work-items cannot be split into groups of 4",
        list_a(),
        here(launch(n("a"), items=10, group=4)),
        copy_kernel(),
    ),
    (
        "launch-size",
        "groups have 2",
        list_a(),
        here(launch(n("a"), group=b.shape(2, 2))),
        copy_kernel(),
    ),
    ("out-of-range", "300 does not fit in a uchar", b.declare("x", here(300), "uchar")),
    (
        "out-of-range",
        "2500000000 does not fit in an int",
        b.declare("x", here(b.number(50000) * 50000), "int"),
    ),
    ("out-of-range", "size cannot be -1", b.array("a", "int", here(-1))),
    ("out-of-range", "size cannot be 3000000000", b.parallel("i", here(3000000000))),
    ("out-of-range", "-300 does not fit", b.declare("u", 1, "uchar"), b.change("u", here(-300))),
    ("division-by-zero", "by zero", b.show(here(b.number(7) // b.cast(256, "uchar")))),
    ("out-of-range", "above 0", b.count("i", 0, 5, step=here(0))),
    ("out-of-range", "Swap", b.array("a", "int", 3, here(b.random_fill(9, 1, 0)))),
    ("out-of-bounds", "cannot be -1", list_a(), b.show(b.element("a", here(-1)))),
    ("division-by-zero", "by zero", b.show(here(b.number(7) % (b.number(2) - 2)))),
    ("bad-format", "“%n”", here(b.printf("%n", 1))),
    ("bad-format", "“%*”", here(b.printf("%*d", 1, 2))),
    ("bad-format", "“%”", here(b.printf("100%"))),
    ("bad-format", "room for 2 values, but the block has 1", here(b.printf("%d %d", 1))),
]

WARNINGS = [
    ("lossy-conversion", "becomes 16777216", b.declare("x", here(16777217), "float")),
    ("lossy-conversion", "fraction is dropped", b.declare("x", 1), b.assign("x", here(n("x") / 2))),
    (
        "lossy-conversion",
        "wrap around",
        b.declare("x", 1, "long"),
        b.declare("y", here(n("x")), "int"),
    ),
    ("overflow", "2500000000", b.show(here(b.cast(50000, "int") * 50000))),
    (
        "fixed-comparison",
        "with itself",
        b.declare("x", 1),
        b.show(here(b.compare(n("x"), "<", n("x")))),
    ),
    (
        "fixed-comparison",
        "a uint",
        b.declare("u", 1, "uint"),
        b.show(here(b.compare(n("u"), ">=", 0))),
    ),
    (
        "fixed-comparison",
        "a uchar",
        b.declare("u", 1, "uchar"),
        b.show(here(b.compare(255, "<", n("u")))),
    ),
    (
        "fixed-comparison",
        "with itself",
        list_a(),
        b.show(here(b.compare(b.size("a") + 1, "==", b.size("a") + 1))),
    ),
    ("lossy-conversion", "drifts", b.count("x", 0, 1, step=here(0.1))),
    (
        "unused-function",
        "Nothing calls",
        here(b.function("f", "int", [], b.returns(b.work_item()))),
    ),
    (
        "evaluation-order",
        "worked out first",
        b.array("a", "int", 1),
        b.parallel(
            "i",
            4,
            b.declare("x", here(b.element("a", 0) + b.atomic("add", "a", 0, 1, "atomic_fetch"))),
        ),
    ),
    (
        "evaluation-order",
        "worked out first",
        b.show(here(b.invoke("f") + b.invoke("f"))),
        b.function("f", "int", [], b.show(1), b.returns(1)),
    ),
    (
        "unused-function",
        "“f”",
        here(b.function("f", "void", [], b.do("g"))),
        b.function("g", "void", [], b.barrier()),
    ),
    ("unused-kernel", "never runs", here(copy_kernel())),
    ("bad-format", "printed as typed", here(b.printf("done\\n"))),
]


@for_each_case(ERRORS, WARNINGS)
def test_diagnostic(severity, case):
    assert_reported(severity, case)


def test_the_copies_of_a_function_are_bounded():
    names = [f"a{i}" for i in range(20)]
    calls = [b.do("f", *map(n, names[1:] + [last])) for last in ("mine", "a0")]
    function = b.function(
        "f", "void", [b.takes(text, "int", 1) for text in names], b.array("mine", "int", 1), *calls
    )
    xml = b.project(b.array("a", "int", 1), b.parallel("i", 1, b.do("f", *[n("a")] * 20)), function)
    assert "too-large" in [item["code"] for item in diagnostics_of(xml)]


def test_a_loose_block_only_warns():
    reply = reply_of("check", b.project(b.show(1), loose=[here(b.number(1) + None)]))
    assert reply["ok"]
    assert [(item["code"], item["block"]) for item in reply["diagnostics"]] == [
        ("loose-block", "here")
    ]


def test_independent_faults_are_all_reported():
    xml = b.project(b.show(None), Block("teleport"), b.show(n("x")))
    assert [item["code"] for item in diagnostics_of(xml)] == [
        "empty-socket",
        "unknown-block",
        "unknown-name",
    ]


def test_a_flood_of_errors_is_cut_and_says_so():
    found = diagnostics_of(b.project(*[b.show(None) for _ in range(500)]))
    assert (len(found), found[-1]["code"]) == (201, "too-many-problems")
