"""Pointers, constant memory, images, group copies, offsets and hints."""

import pytest

from support import blocks as b
from support import values as v
from support.blocks import Block, name as n
from support.cases import case, check_case
from support.imports import regenerated
from support.product import compile_kernel_strictly, generate, output_of

pytestmark = pytest.mark.any_device

LOCAL_ID = b.work_item("get_local_id")
GLOBAL_ID = b.work_item()
HERE = v.vector("int2", GLOBAL_ID, b.work_item(dimension=1))
HERE_3D = v.vector("int4", HERE, b.work_item(dimension=2), 0)
FENCES = [
    f"{kind}mem_fence_{memory}"
    for kind in ("", "read_", "write_")
    for memory in ("local", "global")
]
ATOMICS = {"add": 17, "sub": 7, "min": 5, "max": 12, "xchg": 5, "and": 4, "or": 13, "xor": 9}
EDGES = {
    # The row 10 20 30 40, read at pixel -1 or at -0.125, and then at pixel 1 or at 0.375.
    "pixels_edge": "10 20",
    "pixels_border": "0 20",
    "unit_edge": "10 20",
    "unit_border": "0 20",
    "unit_repeat": "40 20",
    "unit_mirror": "10 20",
}


def counting(text, type_name, sizes):
    return b.array(text, type_name, sizes, b.formula("i", n("i")))


def red_at(position, how):
    return v.lanes(v.pixel("row", v.vector("float2", position, 0.5), how), "x")


def atomics_on(kind):
    cell = b.element(kind, 0, len(ATOMICS))
    return [
        *[v.atomic_at(name, b.element(kind, 0, i), 5) for i, name in enumerate(ATOMICS)],
        b.store(kind, [1, 0], Block("atomic_step", {"FUNCTION": "atomic_inc"}, TARGET=cell)),
        b.store(kind, [1, 1], Block("atomic_step", {"FUNCTION": "atomic_dec"}, TARGET=cell)),
        b.store(
            kind, [1, 2], Block("atomic_compare_exchange_at", TARGET=cell, EXPECTED=12, VALUE=3)
        ),
    ]


CASES = {
    "pointers": case(
        counting("a", "int", 6),
        counting("other", "int", 2),
        b.array("m", "int", b.shape(2, 3)),
        b.parallel(
            "i",
            1,
            v.pointer("p", v.address(b.element("a", 2))),
            v.pointer("q", n("p") + 2),
            b.store("q", [-1], b.element("p", 2) * 10),
            v.put(v.at(v.step("p", "x--")), "=", 7),
            b.declare("before", v.step(v.at("p"), "x++")),
            v.pointer(
                "either", b.choice(b.compare(n("p"), "<", n("q")), v.address("other"), n("q"))
            ),
            v.put(v.at("either"), "=", b.cast(n("q") - n("p"), "int")),
            b.array("mine", "int", b.shape(2, 2)),
            b.do("exchange", v.address("before"), v.address(b.element("a", 5))),
            b.do("exchange", n("mine"), v.address(b.element("other", 1))),
            b.do("exchange", v.address(b.element("m", 1, 1)), v.address("before")),
            b.do("exchange", v.address(b.element("m", 0, 2)), n("mine")),
        ),
        b.function(
            "exchange",
            "void",
            [v.takes_pointer("x", "int"), v.takes_pointer("y", "int")],
            b.declare("kept", v.at("x")),
            v.put(v.at("x"), "=", v.at("y")),
            b.store("y", [0], n("kept")),
        ),
        b.show_arrays("a", "other", "m"),
        prints=["a = 0 2 7 40 4 1", "other = 3 0", "m =", "0 0 1", "0 5 0"],
    ),
    "a pointer that is set late makes its array written": case(
        counting("a", "int", 2),
        counting("c", "int", 2),
        b.parallel(
            "i",
            1,
            v.pointer("p", "a"),
            v.pointer("q", "a"),
            b.repeat(3, b.add_to("p", [1], 10), b.assign("p", n("q")), b.assign("q", n("c"))),
        ),
        b.show_arrays("a", "c"),
        prints=["a = 0 21", "c = 0 11"],
    ),
    "pointers to records and vectors": case(
        v.record("Cell", v.has("hits", "int"), v.has("sums", "float", 2)),
        b.array("cells", "Cell", 2),
        counting("a", "float", 8),
        b.parallel(
            "i",
            2,
            v.pointer("cell", v.address(b.element("cells", n("i")))),
            v.pointer("quads", v.repoint("a", "float4")),
            v.put(
                v.field("cell", "sums", 1),
                "=",
                v.apply("vector_function_2", "dot", b.element("quads", n("i")), 1),
            ),
            v.put(v.lanes(v.at(n("quads") + n("i")), "w"), "=", -1),
            v.atomic_at("add", v.field(b.element("cells", 0), "hits"), 1),
        ),
        b.show(n("cells")),
        b.show(n("a")),
        prints=["{hits: 2, sums: [0, 6]}", "{hits: 0, sums: [0, 22]}", "0 1 2 -1 4 5 6 -1"],
    ),
    "a pointer of another type sees the same memory": case(
        b.array("a", "float", 2, b.numbers("3 0")),
        b.kernel(
            "k",
            [b.takes("a", "float", 1), b.takes("j", "int")],
            v.pointer("p", v.repoint("a", "uint")),
            b.declare("old", b.element("a", 0)),
            b.do("negate", n("p"), n("j")),
            b.store("a", [1], b.element("a", 0) + n("old") + 1),
        ),
        b.function(
            "negate",
            "void",
            [v.takes_pointer("bits", "uint"), b.takes("j", "int")],
            b.change("bits", n("j")),
            v.put(v.at("bits"), "^=", 0x80000000),
        ),
        b.launch("k", 1, n("a"), 0),
        b.show(n("a")),
        prints=["-3 1"],
    ),
    "a copy that is started again": case(
        counting("a", "int", 12),
        b.array("sums", "int", 4),
        b.kernel(
            "k",
            [b.takes("a", "int", 1), b.takes("sums", "int", 1)],
            b.local_array("tiles", "int", b.shape(3, 4)),
            v.group_copy("next", 4, "a", "tiles"),
            b.count(
                "t",
                0,
                3,
                v.wait_for_copy("next"),
                b.when(
                    b.compare(n("t"), "<", 2),
                    [
                        Block(
                            "group_copy_again",
                            {"COPY": "next"},
                            COUNT=4,
                            FROM=v.address(b.element("a", 4 * n("t") + 4)),
                            TO=v.address(b.element("tiles", n("t") + 1, 0)),
                        )
                    ],
                ),
                b.add_to("sums", [b.work_item()], b.element("tiles", n("t"), b.work_item())),
            ),
        ),
        b.launch("k", 4, n("a"), n("sums"), group=4),
        b.show(n("sums")),
        prints=["12 15 18 21"],
    ),
    "constant memory": case(
        v.constant_array("table", "int", 3, "5 6 7"),
        counting("a", "int", 3),
        b.array("out", "int", 3),
        b.kernel(
            "k",
            [
                v.takes_constant("first", "int"),
                v.takes_constant("second", "int"),
                b.takes("out", "int", 1),
            ],
            v.pointer("p", "second"),
            b.store(
                "out",
                [GLOBAL_ID],
                b.element("first", GLOBAL_ID) * b.size("first") + b.element("p", GLOBAL_ID),
            ),
        ),
        b.launch("k", 3, n("a"), n("table"), n("out")),
        b.show(n("out")),
        prints=["5 9 13"],
    ),
    "offsets, dimensions and hints": case(
        b.array("m", "int", b.shape(3, 6)),
        b.kernel(
            "k",
            [b.takes("m", "int", 2)],
            v.group_hint(b.shape(1, 2)),
            v.group_hint(b.shape(1, 2), "work_group_size_hint"),
            Block("kernel_type_hint", {"TYPE": "int4"}),
            b.declare("total", b.work_item("get_global_offset") * 10 + Block("work_dimensions")),
            v.unroll(b.count("i", 0, 2, b.change("total", b.work_item("get_local_size") * 100))),
            v.unroll(
                b.repeat(
                    4,
                    b.change(
                        "total",
                        b.work_item("get_num_groups") * b.work_item("get_global_size", 1) * 250,
                    ),
                ),
                times=2,
            ),
            b.store(
                "m", [b.work_item(dimension=1), GLOBAL_ID], n("total") + b.work_item("get_group_id")
            ),
        ),
        b.launch("k", v.starting_at(b.shape(1, 4), b.shape(2, 1)), n("m")),
        b.count(
            "column", 0, 6, b.show(b.element("m", 2, n("column")) + b.element("m", 0, n("column")))
        ),
        prints=["0", "2412", "2412", "2413", "2413", "0"],
    ),
    "local variables and fences": case(
        b.array("counts", "int", 2),
        b.kernel(
            "k",
            [b.takes("counts", "int", 1)],
            v.local_variable("odd", "int"),
            b.when(b.compare(LOCAL_ID, "==", 0), [b.assign("odd", 0)]),
            b.barrier("both"),
            v.atomic_at("add", "odd", GLOBAL_ID % 2),
            *[Block("memory_fence", {"FUNCTION": fence}) for fence in [*FENCES, "mem_fence_both"]],
            b.barrier(),
            b.barrier("global"),
            b.store("counts", [b.work_item("get_group_id")], n("odd")),
        ),
        b.launch("k", 10, n("counts"), group=5),
        b.show(n("counts")),
        prints=["2 3"],
    ),
    "atomics of every type": case(
        *[
            b.array(kind, kind, b.shape(2, 9), b.formula("y x", 12))
            for kind in ("int", "uint", "long", "ulong")
        ],
        b.array("real", "float", 2, b.numbers("1.5 0")),
        b.parallel(
            "i",
            1,
            *[block for kind in ("int", "uint", "long", "ulong") for block in atomics_on(kind)],
            b.declare("old", v.atomic_at("xchg", b.element("real", 0), 2.5, "atomic_fetch_at")),
            b.store("real", [1], n("old")),
        ),
        *[b.show(n(kind)) for kind in ("int", "uint", "long", "ulong", "real")],
        prints=[" ".join(f"{value:2}" for value in [*ATOMICS.values(), 3]), "12 13" + " 12" * 7] * 4
        + ["2.5 1.5"],
    ),
    "group copies": case(
        counting("a", "float2", 12),
        b.array("out", "float2", 6),
        b.kernel(
            "k",
            [b.takes("a", "float2", 1), b.takes("out", "float2", 1)],
            b.local_array("tile", "float2", 3),
            Block("prefetch", COUNT=12, FROM=n("a")),
            v.group_copy(
                "fetch", 3, v.address("a") + b.work_item("get_group_id"), "tile", stride=4
            ),
            v.wait_for_copy("fetch"),
            v.put(v.lanes(b.element("tile", LOCAL_ID), "y"), "=", LOCAL_ID),
            b.barrier(),
            v.group_copy(
                "send", 3, "tile", v.address(b.element("out", b.work_item("get_group_id") * 3))
            ),
            v.wait_for_copy("send"),
        ),
        b.launch("k", 6, n("a"), n("out"), group=3),
        b.show(n("out")),
        prints=["(0, 0) (4, 1) (8, 2) (1, 0) (5, 1) (9, 2)"],
    ),
    "samplers": case(
        b.constant("BLEND", v.sampler("pixels_inside", "linear")),
        b.array("row", "float", b.shape(1, 4), b.numbers("10 20 30 40")),
        b.array("out", "float", b.shape(len(EDGES) + 1, 2)),
        b.kernel(
            "k",
            [
                v.takes_image("row"),
                Block("sampler_parameter", {"NAME": "given"}),
                b.takes("out", "float", 2),
            ],
            b.declare("inside", v.sampler("unit_inside")),
            *[
                b.store(
                    "out",
                    [index, side],
                    red_at(position / (4 if "unit" in edge else 1), v.sampler(edge)),
                )
                for index, edge in enumerate(EDGES)
                for side, position in enumerate([-0.5, 1.5])
            ],
            b.store("out", [len(EDGES), 0], b.call("round", red_at(2.0, "BLEND"))),
            b.store(
                "out",
                [len(EDGES), 1],
                b.invoke("beyond", n("row"), n("given")) + red_at(0.9, "inside"),
            ),
        ),
        b.function(
            "beyond",
            "float",
            [v.takes_image("row"), Block("sampler_parameter", {"NAME": "how"})],
            b.declare("near", v.sampler()),
            b.returns(red_at(1.375, "how") + red_at(9.0, "near") - 40),
        ),
        b.launch("k", 1, n("row"), v.sampler("unit_repeat"), n("out")),
        b.count(
            "i",
            0,
            len(EDGES) + 1,
            b.show(b.join(b.element("out", n("i"), 0), " ", b.element("out", n("i"), 1))),
        ),
        prints=[*EDGES.values(), "25 60"],
    ),
    "images follow their arrays": case(
        b.array(
            "a",
            "uchar4",
            b.shape(2, 3),
            b.formula("y x", v.vector("uchar4", n("x") * 51, n("y"), 0, 255)),
        ),
        b.array("out", "uchar4", b.shape(2, 3), b.formula("y x", 9)),
        b.kernel(
            "invert",
            [v.takes_image("from"), v.takes_image("to", "WRITE")],
            v.set_pixel("to", HERE, 1 - v.pixel("from", HERE)),
        ),
        b.launch("invert", b.shape(1, 2), n("a"), n("out")),
        b.show(b.join(b.element("out", 0, 1), b.element("out", 1, 2))),
        b.store("a", [0, 1], 5),
        b.launch("invert", b.shape(1, 2), n("a"), n("out")),
        b.show(b.element("out", 0, 1)),
        b.repeat(3, b.launch("invert", n("a"), n("a"), n("a"))),
        b.show(b.element("a", 1, 2)),
        prints=["(204, 255, 255, 0)(9, 9, 9, 9)", "(250, 250, 250, 250)", "(153, 254, 255, 0)"],
    ),
    "whole-number and 3D images": case(
        b.array(
            "cube",
            "short4",
            b.shape(2, 3, 4),
            b.formula("z y x", v.vector("short4", -n("x"), n("y"), n("z"), 1)),
        ),
        b.array("out", "uint4", b.shape(2, 3, 4)),
        b.array("flat", "uint", b.shape(5, 6), b.formula("y x", 4000000000)),
        b.array("facts", "int4", 3),
        b.kernel(
            "k",
            [
                v.takes_image("cube", "READ", "int4", 3),
                v.takes_image("out", "WRITE", "uint4", 3),
                v.takes_image("flat", "READ", "uint4"),
                b.takes("facts", "int4", 1),
            ],
            v.set_pixel(
                "out",
                HERE_3D,
                b.cast(b.call("abs", v.pixel("cube", HERE_3D)), "uint4")
                + v.lanes(v.pixel("flat", HERE), "x"),
            ),
            b.store("facts", [0], v.image_property("cube", "dim")),
            b.store(
                "facts",
                [1],
                v.vector(
                    "int4",
                    *[
                        v.image_property("out", text)
                        for text in ("width", "height", "depth", "channel_order")
                    ],
                ),
            ),
            b.store(
                "facts",
                [2],
                v.vector(
                    "int4",
                    v.image_property("flat", "dim"),
                    v.image_property("cube", "channel_data_type"),
                    0,
                ),
            ),
        ),
        b.launch("k", n("cube"), n("cube"), n("out"), n("flat"), n("facts")),
        b.show(b.element("out", 1, 2, 3)),
        b.show(n("facts")),
        # CLK_RGBA and CLK_SIGNED_INT16 have the values of the host's CL_RGBA and CL_SIGNED_INT16.
        prints=[
            "(4000000003, 4000000002, 4000000001, 4000000001)",
            f"(4, 3, 2, 0) (4, 3, 2, {0x10B5}) (6, 5, {0x10D8}, 0)",
        ],
    ),
    "raw text in a parallel loop": case(
        v.extension("cl_khr_byte_addressable_store"),
        b.declare("scale", 3),
        counting("my list", "int", 3),
        b.array("out", "uchar", 3),
        b.parallel(
            "i", 3, b.declare("x", b.element("my list", n("i"))), v.raw("out[i] = x * scale;")
        ),
        b.show(n("out")),
        prints=["0 3 6"],
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_prints(name, tmp_path):
    check_case(CASES[name], tmp_path)


def test_a_kernel_prints_the_whole_of_a_double(tmp_path):
    text = "%g %.17g %.3e %f"
    values = (1e299, 1 / 3, 1e-299, 2.0**60 + 2**10)
    xml = b.project(b.parallel("i", 1, b.printf(text, *(b.cast(x, "double") for x in values))))
    assert output_of(xml) == text % values + "\n"
    _, kernel = generate(xml, tmp_path)
    compile_kernel_strictly(tmp_path)
    assert regenerated(kernel).count("-Wformat") == 1
