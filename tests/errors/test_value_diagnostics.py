"""Faults with vectors, records, conversions, assignments, pointers and raw text."""

from support import blocks as b
from support import values as v
from support.blocks import here, name as n
from support.diagnostics import assert_reported, for_each_case

F4 = b.declare("f", v.vector("float4", 0))
I4 = b.declare("k", v.vector("int4", 0))
X = b.declare("x", 1)
A = b.array("a", "int", 4)
TABLE = v.constant_array("table", "int", 2, "1 2")
R = v.record("R", v.has("id", "int"), v.has("items", "int", 2))
ONE_R = b.declare("r", v.zeros("R"))


def shown(value):
    return b.show(here(value))


def on_device(*body):
    return b.parallel("i", 1, *body)


ERRORS = [
    ("argument-count", "parts fill 3", shown(v.vector("float4", 1, 2, 3))),
    ("type-mismatch", "Choose a vector type", shown(v.vector("float", 1))),
    ("unknown-name", "no type called “float5”", here(b.declare("x", 0, "float5"))),
    ("bad-lanes", "names no lanes", F4, shown(v.lanes("f", "rgb"))),
    ("bad-lanes", "asks for lane 4", F4, shown(v.lanes("f", "s4"))),
    ("bad-lanes", "picks 5 lanes", F4, shown(v.lanes("f", "xxxxx"))),
    ("bad-lanes", "names a lane twice", F4, v.put(here(v.lanes("f", "xx")), "=", 0)),
    ("type-mismatch", "a vector", X, b.show(v.lanes(here(n("x")), "x"))),
    ("type-mismatch", "int4", F4, I4, b.show(n("f") + here(n("k")))),
    ("type-mismatch", "vector of reals first", I4, shown(n("k") / 2)),
    ("type-mismatch", "needs whole numbers", F4, shown(b.bits(n("f"), "&", 1))),
    ("division-by-zero", "by zero", I4, shown(n("k") // 0)),
    ("type-mismatch", "“any lane”", F4, b.when(here(b.compare(n("f"), ">", 1)), [])),
    ("type-mismatch", "3 or 4 lanes", shown(v.apply("vector_function_2", "cross", 1.0, 2.0))),
    ("type-mismatch", "whole numbers", shown(v.apply("integer_function_1", "clz", 1.5))),
    ("type-mismatch", "number of lanes", F4, shown(b.cast(n("f"), "int2"))),
    ("type-mismatch", "Only whole numbers saturate", shown(v.convert(1, "float", "RTE", "SAT"))),
    ("type-mismatch", "of the same size", X, shown(v.reinterpret("x", "double"))),
    ("bad-size", "2 elements of 2 lanes", b.array("a", "int2", 2, here(b.numbers("1 2 3")))),
    ("recursion", "hold itself", v.record("Node", here(v.has("next", "Node")))),
    ("empty-socket", "needs a field", here(v.record("Empty"))),
    (
        "duplicate-name",
        "field called “x”",
        v.record("P", v.has("x", "int"), here(v.has("x", "int"))),
    ),
    ("duplicate-name", "type called “int”", here(v.record("int", v.has("x", "int")))),
    ("too-large", "65536 bytes", v.record("Big", here(v.has("items", "double", 10000)))),
    ("not-constant", "fixed size", v.record("P", here(v.has("items", "int", 0)))),
    ("argument-count", "takes 1 value,", R, shown(v.new("R", 1, 2))),
    ("unknown-name", "no field called “mass”", R, ONE_R, shown(v.field("r", "mass"))),
    ("type-mismatch", "is an array", R, ONE_R, shown(v.field("r", "items"))),
    ("type-mismatch", "is not an array", R, ONE_R, shown(v.field("r", "id", 0))),
    ("out-of-bounds", "2", R, ONE_R, b.show(v.field("r", "items", here(2)))),
    ("type-mismatch", "Nothing converts", R, shown(b.cast(1, "R"))),
    ("type-mismatch", "does not work on it", R, ONE_R, v.put(here(n("r")), "+=", 1)),
    ("type-mismatch", "plain numbers", R, b.array("a", "R", 1, here(b.numbers("1")))),
    ("read-only", "only a value", X, v.put(here(n("x") + 1), "=", 2)),
    ("read-only", "constant memory", TABLE, v.put(here(b.element("table", 0)), "=", 1)),
    (
        "read-only",
        "the kernel changes “a”",
        TABLE,
        b.launch("k", 1, here(n("table"))),
        b.kernel("k", [b.takes("a", "int", 1)], b.store("a", [0], 1)),
    ),
    ("type-mismatch", "no such step for reals", b.declare("x", 1.5), here(v.put("x", "%=", 2))),
    ("evaluation-order", "worked out first", X, shown(v.step("x", "x++") + n("x"))),
    ("type-mismatch", "thrown away", X, b.show(v.comma(here(n("x")), 1))),
    ("wrong-place", "only on the device", A, v.pointer("p", here(n("a")))),
    ("type-mismatch", "an array or a pointer", on_device(v.pointer("p", here(1)))),
    ("type-mismatch", "moved with + or −", A, on_device(v.pointer("p", here(v.address("a") * 2)))),
    (
        "type-mismatch",
        "no address",
        on_device(F4, v.pointer("p", v.address(here(v.lanes("f", "x"))))),
    ),
    (
        "type-mismatch",
        "private",
        A,
        on_device(X, v.pointer("p", "a"), v.put("p", "=", here(v.address("x")))),
    ),
    (
        "type-mismatch",
        "a pointer to float",
        A,
        on_device(b.do("f", here(n("a")))),
        b.function("f", "void", [v.takes_pointer("p", "float")]),
    ),
    ("empty-socket", "source text", shown(v.raw_value(" ", "int"))),
    ("unknown-name", "not the name of an extension", here(v.extension("all : enable\n"))),
]

WARNINGS = [
    ("overflow", "negative number left", X, shown(b.bits(-1, "<<", n("x")))),
    (
        "evaluation-order",
        "worked out first",
        R,
        ONE_R,
        here(v.put(v.field("r", "id"), "=", v.step(v.field("r", "id"), "x++"))),
    ),
    (
        "evaluation-order",
        "worked out first",
        A,
        here(v.put(b.element("a", 0), "=", v.step(b.element("a", 0), "x++"))),
    ),
    (
        "fixed-comparison",
        "keeps the fraction",
        X,
        b.for_loop("s", n("x") / 2, here(b.compare(n("s"), ">", 0)), n("s") / 2),
    ),
    (
        "fixed-comparison",
        "keeps the fraction",
        X,
        b.declare("s", n("x") / 2),
        b.loop(here(b.compare(n("s"), ">", 0)), v.put("s", "/=", 2)),
    ),
    ("no-effect", "has already", X, here(v.put("x", "=", "x"))),
    ("no-effect", "has already", I4, here(v.put("k", "|=", "k"))),
    ("fixed-comparison", "with itself", I4, shown(b.compare(n("k"), "==", n("k")))),
    (
        "fixed-comparison",
        "Flipping",
        b.declare("x", 1, "uchar"),
        shown(b.compare(b.complement(n("x")), "==", 254)),
    ),
    ("lossy-conversion", "fraction is dropped", X, here(v.put("x", "*=", 0.5))),
]


@for_each_case(ERRORS, WARNINGS)
def test_diagnostic(severity, case):
    assert_reported(severity, case)
