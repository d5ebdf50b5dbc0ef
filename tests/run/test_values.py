"""Vectors, records, conversions, constants and assignments mean the same on both sides."""

import pytest

from support import blocks as b
from support import values as v
from support.blocks import Block, name as n
from support.cases import case, check_case, on_both_sides
from support.product import generate, lines_of
from support.reference import random_ints

F4 = b.declare("f", v.vector("float4", 1, 2, 3, 4))
I4 = b.declare("k", v.vector("int4", 7, -7, 0, 40))
PARTICLE = v.record("Particle", v.has("id", "int"), v.has("position", "float3"))
CLOUD = v.record(
    "my cloud",
    v.has("flag", "uchar"),
    v.has("members", "Particle", n("TWO")),
    v.has("grid", "short", b.shape(2, 3)),
    v.has("new", "double"),
)


def any_lane(function, mask):
    return b.cast(v.apply("vector_test", function, mask), "int")


CASES = {
    "vector literals and lanes": on_both_sides(
        [F4, b.declare("wide", v.vector("float8", "f", 5, v.lanes("f", "zy"), 0.5))],
        ("float8", n("wide"), "(1, 2, 3, 4, 5, 3, 2, 0.5)"),
        ("float3", v.vector("float3", 7), "(7, 7, 7)"),
        ("float3", v.lanes("f", "wwx"), "(4, 4, 1)"),
        ("float4", v.lanes("wide", "hi"), "(5, 3, 2, 0.5)"),
        ("float4", v.lanes("wide", "odd"), "(2, 4, 3, 0.5)"),
        ("float2", v.lanes(v.lanes("wide", "even"), "hi"), "(5, 2)"),
        ("float2", v.lanes("wide", "S70"), "(0.5, 1)"),
        ("float2", v.lanes("wide", "yx"), "(2, 1)"),
        ("float2", v.lanes(v.lanes("f", "xyz"), "lo"), "(1, 2)"),
        ("float", v.lanes(v.vector("float16", "wide", "wide"), "sC"), "5"),
        ("float2", 3, "(3, 3)"),
    ),
    "setting lanes": on_both_sides(
        [
            F4,
            v.put(v.lanes("f", "wx"), "=", v.lanes("f", "xw")),
            v.put(v.lanes(v.lanes("f", "hi"), "x"), "*=", 10),
            v.put(v.lanes("f", "lo"), "+=", 0.5),
            b.array("a", "int2", 2),
            v.put(v.lanes(b.element("a", 1), "y"), "=", 9),
            v.put(b.element("a", 1), "-=", 1),
            b.change("f", 1),
        ],
        ("float4", n("f"), "(5.5, 3.5, 31, 2)"),
        ("int2", b.element("a", 1), "(-1, 8)"),
    ),
    "vector operators": on_both_sides(
        [
            F4,
            I4,
            b.declare("u", v.vector("uchar2", 200, 3)),
            b.declare("w", v.vector("ushort2", 65535, 2)),
        ],
        ("float4", 12 / n("f") - n("f"), "(11, 4, 1, -1)"),
        ("float4", n("f") % 3, "(1, 2, 0, 1)"),
        ("int4", n("k") // 2, "(3, -3, 0, 20)"),
        ("int4", -(n("k") % 4), "(-3, 3, 0, 0)"),
        ("int4", b.bits(1, "<<", n("k")), "(128, 33554432, 1, 256)"),
        ("int4", b.complement(b.bits(n("k"), ">>", 1)), "(-4, 3, -1, -21)"),
        ("uchar2", n("u") + 100, "(44, 103)"),
        ("uchar2", b.bits(n("u"), "<<", 9), "(144, 6)"),
        ("ushort2", n("w") * n("w"), "(1, 4)"),
        ("int4", b.call("abs", n("k")) - 8, "(-1, -1, -8, 32)"),
        ("uchar2", b.call("clamp", n("u"), 5, 100), "(100, 5)"),
    ),
    "vector comparisons": on_both_sides(
        [
            F4,
            I4,
            b.declare("d", v.vector("double2", 1, 5)),
            b.declare("big", b.compare(n("f"), ">", 2)),
        ],
        ("int4", n("big"), "(0, 0, -1, -1)"),
        ("long2", b.compare(n("d"), "==", 5), "(0, -1)"),
        ("int4", b.logic(n("big"), "and", b.negation(n("k"))), "(0, 0, -1, 0)"),
        ("float4", b.choice(n("big"), n("f"), 0), "(0, 0, 3, 4)"),
        ("int4", b.choice(n("big"), 1, 2), "(2, 2, 1, 1)"),
        ("float4", b.choice(b.compare(v.lanes("f", "x"), ">", 2), n("f"), 9), "(9, 9, 9, 9)"),
        ("int", any_lane("any", n("big")), "1"),
        ("int", any_lane("all", n("big")), "0"),
    ),
    "conversions": on_both_sides(
        [
            b.declare("x", v.vector("float4", -1.5, 2.5, 3.5, 300.75)),
            b.declare("odd", 16777217),
            b.declare("nan", Block("math_limit", {"FUNCTION": "NAN"})),
            b.declare("tenth", 0.1, "double"),
        ],
        ("int4", b.cast(n("x"), "int4"), "(-1, 2, 3, 300)"),
        ("int4", v.convert("x", "int4", "RTE"), "(-2, 2, 4, 301)"),
        ("int4", v.convert("x", "int4", "RTP"), "(-1, 3, 4, 301)"),
        ("int4", v.convert("x", "int4", "RTN"), "(-2, 2, 3, 300)"),
        ("uchar4", v.convert("x", "uchar4", "RTE", "SAT"), "(0, 2, 4, 255)"),
        ("char", v.convert("odd", "char"), "1"),
        ("char", v.convert("odd", "char", saturation="SAT"), "127"),
        ("int", v.convert("nan", "int", saturation="SAT"), "0"),
        ("float", v.convert("odd", "float", "RTP"), "16777218"),
        ("float", v.convert(-n("odd"), "float", "RTZ"), "-16777216"),
        ("float", v.convert("tenth", "float", "RTN"), "0.099999994"),
        ("uint", v.reinterpret(1.0, "uint"), str(0x3F800000)),
        ("float", v.reinterpret(b.number("0xC0000000"), "float"), "-2"),
        ("uchar4", v.reinterpret("odd", "uchar4"), "(1, 0, 0, 1)"),
        ("char", v.reinterpret(200, "char"), "-56"),
        ("double2", b.cast(n("odd"), "double2"), "(16777217, 16777217)"),
    ),
    "records": on_both_sides(
        [
            b.declare("p", v.new("Particle", 3, v.vector("float3", 1, 2, 3))),
            b.declare("cloud", v.new("my cloud", 200, 0.25)),
            b.declare("one", 1),
            v.put(v.field("cloud", "members", n("one")), "=", "p"),
            v.put(v.lanes(v.field(v.field("cloud", "members", 1), "position"), "zx"), "*=", 2),
            v.put(v.field("cloud", "grid", 1, n("one") + 1), "=", -4),
            v.put(v.field("p", "id"), "+=", 1),
            b.array("spare", "Particle", b.shape(2, 2)),
        ],
        ("Particle", b.invoke("moved", n("p"), 0.5), "{id: 4, position: (1.5, 2.5, 3.5)}"),
        ("Particle", n("p"), "{id: 4, position: (1, 2, 3)}"),
        (
            "Particle",
            b.choice(b.compare(n("one"), ">", 1), n("p"), v.zeros("Particle")),
            "{id: 0, position: (0, 0, 0)}",
        ),
        ("int", v.field(b.element("spare", 1, 1), "id"), "0"),
        (
            "my cloud",
            n("cloud"),
            "{flag: 200, members: [{id: 0, position: (0, 0, 0)}, {id: 3, position: (2, 2, 6)}], "
            "grid: [[0, 0, 0], [0, 0, -4]], new: 0.25}",
        ),
        ("int", v.size_of("Particle"), "32"),
        ("int", v.size_of("my cloud"), "112"),
        ("int", n("BYTES"), "112"),
        top=[
            b.constant("TWO", 2),
            b.constant("BYTES", v.size_of("my cloud")),
            CLOUD,
            PARTICLE,
            b.function(
                "moved",
                "Particle",
                [b.takes("old", "Particle"), b.takes("by", "float3")],
                b.returns(
                    v.new("Particle", v.field("old", "id"), v.field("old", "position") + n("by"))
                ),
            ),
        ],
    ),
    "records and vectors as arguments": case(
        PARTICLE,
        b.declare("p", v.new("Particle", 5, v.vector("float3", 1, 2, 3))),
        b.declare("wide", v.vector("double16", 0.5)),
        b.array("out", "Particle", 2),
        b.kernel(
            "k",
            [
                b.takes("narrow", "uchar3"),
                b.takes("given", "Particle"),
                b.takes("out", "Particle", 1),
            ],
            b.store(
                "out", [0], v.new("Particle", v.lanes("narrow", "z"), v.field("given", "position"))
            ),
        ),
        b.launch("k", 1, v.vector("uchar3", 7, 8, 9), n("p"), n("out")),
        b.parallel(
            "i",
            1,
            b.store(
                "out",
                [1],
                v.new("Particle", v.field("p", "id"), b.cast(v.lanes("wide", "sf"), "float")),
            ),
        ),
        b.show_arrays("out"),
        b.show(b.join("at ", v.field("p", "position"))),
        prints=[
            "out =",
            "{id: 9, position: (1, 2, 3)}",
            "{id: 5, position: (0.5, 0.5, 0.5)}",
            "at (1, 2, 3)",
        ],
    ),
    "constants": on_both_sides(
        [b.declare("one", 1)],
        ("float", b.element("weights", n("one"), 2) * b.size("weights"), "36"),
        ("float", b.invoke("corner", n("weights")), "4"),
        ("int2", b.element("steps", n("one")), "(0, -1)"),
        ("float3", n("UP") * 2, "(0, 19, 0)"),
        ("uchar", v.apply("integer_function_1", "clz", "SMALL"), "5"),
        ("double", Block("math_named", {"NUMBER": "3.14159265358979323846"}), "3.141592653589793"),
        top=[
            v.constant_array("weights", "float", b.shape(2, 3), "1 2 3 4 5 6"),
            v.constant_array("steps", "int2", 2, "1 0 0 -1"),
            b.constant("UP", v.vector("float3", 0, 9.5, 0)),
            b.constant("SMALL", 5, "uchar"),
            b.function(
                "corner",
                "float",
                [b.takes("m", "float", 2)],
                b.returns(b.element("m", b.size("m", "rows") - 1, 0) * b.element("weights", 0, 0)),
            ),
        ],
    ),
    "assignments inside expressions": on_both_sides(
        [
            b.declare("i", 5),
            b.declare("x", 1.5),
            b.declare("byte", 250, "uchar"),
            b.declare("far", 33),
            b.array("a", "int", 3),
        ],
        ("int", v.step("i", "x++"), "5"),
        ("int", v.step("i", "++x") * 2, "14"),
        ("int", -v.step("i", "--x"), "-6"),
        ("float", v.step("x", "x--"), "1.5"),
        ("float", v.after_putting("x", "/=", 4), "0.125"),
        ("int", v.after_putting("byte", "+=", 10) + 1000, "1004"),
        ("int", v.after_putting("byte", "<<=", 7), "0"),
        ("int", v.after_putting("i", "<<=", "far"), "12"),
        ("int", v.after_putting("i", "*=", -3), "-36"),
        ("int", v.after_putting("i", "//=", 5), "-7"),
        ("int", v.after_putting("i", "%=", 4), "-3"),
        ("int", v.after_putting("i", ">>=", 1), "-2"),
        ("int", v.after_putting("i", "&=", 7), "6"),
        ("int", v.after_putting("i", "|=", 3), "7"),
        ("int", v.after_putting("i", "^=", 6), "1"),
        ("int", v.after_putting(b.element("a", v.step("i", "x++")), "-=", 8), "-8"),
        (
            "int",
            v.comma(
                v.after_putting("far", "=", v.after_putting("i", "+=", 1)),
                n("far") + b.element("a", 1),
            ),
            "-5",
        ),
        (
            "int",
            b.choice(b.logic(False, "and", b.compare(v.step("i", "x++"), ">", 0)), 0, n("i")),
            "3",
        ),
    ),
    "truth values in arrays and records": on_both_sides(
        [
            b.declare("one", 1),
            b.array("seen", "bool", 3),
            b.store("seen", [n("one")], b.compare(n("one"), ">", 0)),
            b.declare("hit", v.new("Hit", b.element("seen", 1), 2.5)),
        ],
        ("bool", b.compare(v.field("hit", "it's, so"), "==", True), "true"),
        ("bool", b.element("seen", 2), "false"),
        ("Hit", n("hit"), "{it's; so: true, length: 2.5}"),
        ("int", v.size_of("Hit"), "8"),
        top=[v.record("Hit", v.has("it's, so", "bool"), v.has("length", "float"))],
    ),
    "constants with choices, and named like lanes": on_both_sides(
        [I4, b.array("tile", "int", n("SIDE"))],
        ("int", v.lanes("k", "w") + n("w") + b.size("tile"), str(40 + 640 + 17)),
        ("bool", n("IS_WIDE"), "true"),
        top=[
            b.constant("w", 640),
            b.constant("IS_WIDE", b.logic(b.compare(n("w"), ">=", 640), "and", True)),
            b.constant("SIDE", b.choice(n("IS_WIDE"), b.call("min", n("w"), 16), 4) + 1),
        ],
    ),
    "a function changes only its own copy of a value": on_both_sides(
        [b.declare("x", 84), b.declare("y", 60)],
        ("int", b.invoke("gcd", n("x"), n("y")) + n("x"), "96"),
        ("int", b.invoke("doubled", n("y")), "120"),
        top=[
            b.function(
                "gcd",
                "int",
                [b.takes("a", "int"), b.takes("b", "int")],
                b.loop(
                    b.compare(n("b"), "!=", 0),
                    b.declare("rest", n("a") % n("b")),
                    b.assign("a", n("b")),
                    b.assign("b", n("rest")),
                ),
                b.returns(n("a")),
            ),
            b.function(
                "doubled",
                "int",
                [b.takes("a", "int")],
                b.repeat(n("a"), b.change("a", 1)),
                b.returns(n("a")),
            ),
        ],
    ),
    "a stack in a record": on_both_sides(
        [
            b.declare("s", v.zeros("Stack")),
            *[
                v.put(v.field("s", "items", v.step(v.field("s", "top"), "x++")), "=", k)
                for k in (5, 6)
            ],
        ],
        ("int", v.field("s", "items", v.step(v.field("s", "top"), "--x")), "6"),
        top=[v.record("Stack", v.has("items", "int", 4), v.has("top", "int"))],
    ),
    "squares and C's floats": on_both_sides(
        [F4, b.declare("x", 1.5)],
        ("float4", (n("f") - 1) ** 2, "(0, 1, 4, 9)"),
        ("float", 9 / n("x") ** 2, "4"),
        ("float", b.call("round", v.after_putting("x", "*=", 2) ** 2), "9"),
        ("double", b.number("0.1f"), "0.10000000149011612"),
    ),
    "formatted vectors": case(
        F4,
        b.printf("%.1v4hlf and %d", n("f"), b.cast(v.lanes("f", "wx"), "int2")),
        b.parallel("i", 1, b.printf("%.1v4hlf and %d", n("f"), b.cast(v.lanes("f", "wx"), "int2"))),
        prints=["1.0,2.0,3.0,4.0 and 4,1"] * 2,
    ),
    "random numbers": on_both_sides(
        [b.declare("seed", 9)],
        ("int", b.random("int", n("seed"), 2, -50, 50), str(random_ints(9, 3, -50, 50)[2])),
        ("float", b.random("float", n("seed"), 0, 2.5, 2.5), "2.5"),
    ),
    "leaving a switch early": on_both_sides(
        [
            b.declare("total", 0),
            b.count(
                "i",
                0,
                3,
                b.switch(
                    n("i"),
                    b.case(
                        None,
                        b.when(b.compare(n("i"), "==", 1), [Block("switch_leave")]),
                        b.change("total", 10),
                    ),
                ),
                b.change("total", 1),
            ),
        ],
        ("int", n("total"), "23"),
    ),
    "raw text": on_both_sides(
        [
            b.declare("step", 3),
            b.declare("pair", v.vector("int2", 1, 2)),
            b.declare("x", 10),
            v.raw(
                "// step stays a word here\n"
                "for (int k = 0; k < LIMIT; k++) {\n    step += TWICE(x);\n}\n"
            ),
        ],
        ("int", n("step"), "43"),
        ("float", v.raw_value("step + 1 // and a comment", "float") / 8, "5.5"),
        ("int2", v.raw_value("pair + x", "int2") * 2, "(22, 24)"),
        top=[
            b.constant("LIMIT", 2),
            *[v.raw_definition("#define TWICE(a) (2 * (a))", side) for side in ("HOST", "DEVICE")],
        ],
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_prints(name, tmp_path):
    check_case(CASES[name], tmp_path)


def test_an_int_then_a_float3_take_32_bytes_with_the_vector_at_16():
    lines = lines_of(
        PARTICLE,
        b.array("a", "Particle", 2),
        b.array("offsets", "int", 2),
        b.parallel(
            "i",
            1,
            b.store(
                "offsets",
                [0],
                b.cast(
                    v.repoint(v.address(b.element("a", 1)), "char") - v.repoint("a", "char"), "int"
                ),
            ),
            b.store(
                "offsets",
                [1],
                b.cast(
                    v.repoint(v.address(v.field(b.element("a", 0), "position")), "char")
                    - v.repoint("a", "char"),
                    "int",
                ),
            ),
        ),
        b.show(n("offsets")),
        b.show(
            b.join(
                v.size_of("Particle"),
                " ",
                v.raw_value("__builtin_offsetof(my::Particle, position)", "int"),
            )
        ),
    )
    assert lines == ["32 16", "32 16"]


def test_a_square_is_a_product(tmp_path):
    xml = b.project(
        b.array("a", "float", 2),
        b.parallel("i", 2, b.store("a", [n("i")], (b.element("a", n("i")) - 1) ** 2)),
    )
    assert "a[i] = (a[i] - 1.0f) * (a[i] - 1.0f);" in generate(xml, tmp_path)[1]
