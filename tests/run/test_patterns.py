"""Each pattern against NumPy, in both shapes, at sizes around the edges of its tiles."""

import numpy as np
import pytest

from support import blocks as b
from support import patterns as p
from support import values as v
from support.blocks import name as n
from support.interception import intercepting
from support.layouts import laid_out
from support.product import compile_kernel_strictly, generate, output_of, reply_of

pytestmark = pytest.mark.any_device

X, Y = n("x"), n("y")
LENGTHS = [(0,), (1,), (255,), (4096,), (4097,), (66001,), (300007,)]
SHAPES = [(0, 3, 2), (2, 0, 3), (1, 1, 1), (1, 70, 5), (5, 3, 65), (130, 33, 257), (64, 128, 16)]
DATA = np.random.default_rng(7).integers(-1000, 1000, 310000).astype(np.int32)
LENGTH, ROWS, COLUMNS, DEPTH = n("s0"), n("s0"), n("s1"), n("s2")


def listed(name, kind, skip=0):
    return b.array(
        name, kind, LENGTH, b.formula("i", b.cast(b.element("data", n("i") + skip), kind))
    )


def matrix(name, kind, rows, columns, skip=0):
    value = b.element("data", n("r") * columns + n("c") + skip)
    return b.array(name, kind, b.shape(rows, columns), b.formula("r c", b.cast(value, kind)))


def note(value):
    return [b.store("found", [n("used")], value), b.change("used", 1)]


def note_list(name, length=LENGTH, part=lambda element: element):
    return b.count("i", 0, length, *note(part(b.element(name, n("i")))))


def note_matrix(name):
    row = b.count("c", 0, b.size(name, "columns"), *note(b.element(name, n("r"), n("c"))))
    return b.count("r", 0, b.size(name, "rows"), row)


def first(length, skip=0):
    return DATA[skip : skip + length].astype(np.int64)


def grid(rows, columns, skip=0):
    return first(rows * columns, skip).reshape(rows, columns)


def latest_positive(values):
    places = np.maximum.accumulate(np.where(values > 0, np.arange(len(values)), -1))
    return np.where(places >= 0, values[places], 0)


def blurred(rows, columns, _, mode):
    if rows * columns == 0:
        return []
    wide = np.pad(grid(rows, columns), ((1, 1), (2, 2)), mode)
    return wide[:-2, 2:-2] + 3 * wide[1:-1, 4:] - wide[2:, 1:-3] + wide[1:-1, 2:-2]


def stencil_case(edge, mode):
    value = p.cell(-1, 0) + 3 * p.cell(0, 2) - p.cell(1, -1) + p.cell(0, 0)
    blocks = [matrix("a", "int", ROWS, COLUMNS), b.array("out", "int", b.same_as("a"))]
    blocks += [p.stencil("out", "a", value, edge), note_matrix("out")]
    return SHAPES, blocks, lambda *shape: [blurred(*shape, mode)]


def product_case(kind, *how):
    return [
        *(matrix("a", kind, ROWS, DEPTH), matrix("m", kind, DEPTH, COLUMNS, 9)),
        b.array("out", kind, b.shape(ROWS, COLUMNS)),
        *(p.product("out", "a", "m", *how), note_matrix("out")),
    ]


def by(values, keys):
    return values[np.argsort(keys, kind="stable")]


# The sizes, the blocks that note their results, and those results by NumPy.
CASES = {
    "maps in maps": (
        LENGTHS,
        [listed("a", "int"), listed("c", "float", 5), b.declare("k", 3)]
        + [p.set_all("c", p.each_pair(p.each("x", "a", X * n("k")), "c", X - Y)), note_list("c")]
        + [p.set_all("a", p.each("x", p.positions("a"), b.element("data", X + 1))), note_list("a")],
        lambda size: [first(size) * 3 - first(size, 5), first(size, 1)],
    ),
    "reductions": (
        LENGTHS,
        [listed("a", "short"), b.declare("sum", 0, "long"), b.array("least", "float", 1)]
        + [p.reduce("sum", p.each("x", "a", X * X)), p.reduce("least", "a", "MIN")]
        + [*note(n("sum")), note_list("least", 1)],
        lambda size: [(first(size) ** 2).sum(), first(size).astype(float).min(initial=np.inf)],
    ),
    "a reduction of records": (
        LENGTHS,
        [listed("c", "int"), b.declare("both", v.new("Pair", 0, 0))]
        + [
            p.reduce(
                *("both", p.each("x", "c", v.new("Pair", X, 1))),
                v.new("Pair", *[v.field(n("a"), part) + v.field(n("b"), part) for part in "pq"]),
                v.new("Pair", 0, 0),
            )
        ]
        + [*note(v.field(n("both"), "p")), *note(v.field(n("both"), "q"))],
        lambda size: [first(size).sum(), size],
    ),
    "a scan in place": (
        LENGTHS,
        [listed("a", "long"), p.scan("a", "a", kind="EXCLUSIVE"), note_list("a")],
        lambda size: [first(size).cumsum() - first(size)],
    ),
    "a scan whose order matters": (
        LENGTHS,
        [listed("c", "int"), b.array("out", "int", LENGTH)]
        + [
            p.scan(
                *("out", p.each("x", "c", b.call("max", X - 990, 0))),
                b.choice(b.compare(n("b"), ">", 0), n("b"), n("a")),
            ),
            note_list("out"),
        ],
        lambda size: [latest_positive(first(size) - 990)],
    ),
    "a filter": (
        LENGTHS,
        [listed("a", "int"), b.array("out", "int", LENGTH), b.declare("kept", 0)]
        + [p.keep("out", "kept", "a", b.compare(X, ">", 300)), *note(n("kept")), note_list("out")],
        lambda size: [
            (count := (first(size) > 300).sum()),
            *(first(size)[first(size) > 300], np.zeros(size - count)),
        ],
    ),
    "a histogram with bins near and far": (
        LENGTHS,
        [listed("a", "int"), b.array("bins", "int", 5000, b.formula("i", 9))]
        + [p.histogram("bins", "a", X * 6), note_list("bins", 5000)],
        lambda size: [np.bincount(first(size)[first(size) >= 0] * 6, minlength=5000)[:5000]],
    ),
    "a sort of reals in place": (
        LENGTHS,
        [listed("a", "float"), p.sort("a", "a", X / 7), note_list("a")],
        lambda size: [np.sort(first(size))],
    ),
    "a falling sort of pairs by a narrow key": (
        LENGTHS,
        [listed("a", "int"), listed("c", "double", 3)]
        + [b.array("keys", "int", LENGTH), b.array("moved", "double", LENGTH)]
        + [p.sort("keys", "a", b.cast(X // 10, "char"), "DESCENDING", ("c", "moved"))]
        + [note_list("keys"), note_list("moved")],
        lambda size: [by(first(size, skip), -np.trunc(first(size) / 10)) for skip in (0, 3)],
    ),
    "a sort of records by a long": (
        LENGTHS,
        [
            b.array(
                "a",
                "Pair",
                LENGTH,
                b.formula("i", v.new("Pair", b.element("data", n("i")), n("i"))),
            )
        ]
        + [p.sort("a", "a", v.field(X, "p") * 2**40)]
        + [note_list("a", part=lambda pair: v.field(pair, "q"))],
        lambda size: [np.argsort(first(size), kind="stable")],
    ),
    "a transpose": (
        SHAPES,
        [matrix("a", "int", ROWS, COLUMNS), b.array("out", "int", b.shape(COLUMNS, ROWS))]
        + [p.transpose("out", "a"), note_matrix("out")],
        lambda rows, columns, _: [grid(rows, columns).T],
    ),
    "a stencil that wraps": stencil_case("WRAP", "wrap"),
    "a stencil with its nearest cells": stencil_case("NEAREST", "edge"),
    "a stencil among zeros": stencil_case("ZERO", "constant"),
    "a product": (
        [*SHAPES, (3, 2, 0)],
        product_case("int"),
        lambda rows, columns, depth: [grid(rows, depth) @ grid(depth, columns, 9)],
    ),
    "a product of doubles for shortest paths": (
        [*SHAPES, (3, 2, 0)],
        product_case("double", b.call("min", n("total"), X + Y), 5000),
        lambda rows, columns, depth: [
            (grid(rows, depth)[..., None] + grid(depth, columns, 9)).min(1, initial=5000)
        ],
    ),
}


def program(sizes, blocks, room):
    names = [b.declare(f"s{d}", b.element("sizes", n("round"), d)) for d in range(len(sizes[0]))]
    return b.project(
        b.array("data", "int", 1, role="input"),
        b.array(
            "sizes",
            "int",
            b.shape(len(sizes), len(sizes[0])),
            b.numbers(" ".join(str(each) for size in sizes for each in size)),
        ),
        b.array("found", "double", room),
        b.declare("used", 0),
        b.count("round", 0, len(sizes), *names, b.show(n(f"s{len(names) - 1}")), *blocks),
        v.record("Pair", v.has("p", "long"), v.has("q", "int")),
    )


def expect(name, folder, shape, *flags, largest=np.inf, env=None):
    sizes, blocks, reference = CASES[name]
    sizes = [size for size in sizes if np.prod(size) <= largest]
    wanted = np.concatenate([np.ravel(part) for size in sizes for part in reference(*size)])
    np.save(folder / "data.npy", DATA)
    files = [f"--in=data={folder}/data.npy", f"--out=found={folder}/found.npy"]
    xml = program(sizes, blocks, len(wanted))
    reply = reply_of("run", xml, *files, *flags, env={"BLOCKCL_SHAPE": shape, **(env or {})})
    assert (reply["diagnostics"], reply["build_log"]) == ([], {"host": "", "kernel": ""}), reply
    np.testing.assert_array_equal(np.load(folder / "found.npy"), wanted)
    return xml


@pytest.mark.parametrize("shape", ["gpu", "cpu"])
@pytest.mark.parametrize("name", CASES)
@pytest.mark.sample(5)
def test_it_gives_what_numpy_gives(name, shape, tmp_path):
    generate(expect(name, tmp_path, shape), tmp_path / "export")
    compile_kernel_strictly(tmp_path / "export")


@pytest.mark.parametrize("shape", ["gpu", "cpu"])
@pytest.mark.parametrize("name", CASES)
@pytest.mark.sample(11)
def test_it_is_clean_and_right_under_the_check(name, shape, tmp_path):
    largest = 1000 if "product" in name or "sort" in name else 5000
    expect(name, tmp_path, shape, "--checked", "--timeout=280", largest=largest)


def small_device(folder, most_in_group, local_bytes=32768, most_for_kernel=None):
    """The device says that it has these limits, and the runtime refuses a launch past them. No
    build may need more local memory either, since some drivers would fail it."""
    limit = "*(size_t *){0} = *(size_t *){0} < {1} ? *(size_t *){0} : {1};".format
    device = f"""
        if ((int)b == CL_DEVICE_LOCAL_MEM_SIZE) {limit("d", local_bytes)}
        if ((int)b == CL_DEVICE_MAX_WORK_GROUP_SIZE || (int)b == CL_DEVICE_MAX_WORK_ITEM_SIZES)
            {limit("d", most_in_group)}"""
    kernel = f"""if ((int)c == CL_KERNEL_WORK_GROUP_SIZE)
        {limit("e", most_for_kernel or most_in_group)}"""
    build = f"""
        cl_kernel kernels[256];
        cl_uint count = 0;
        clCreateKernelsInProgram((cl_program)a, 256, kernels, &count);
        while (count-- > 0) {{
            cl_ulong bytes = 0;
            clGetKernelWorkGroupInfo(kernels[count], *(cl_device_id *)c, CL_KERNEL_LOCAL_MEM_SIZE,
                                     sizeof bytes, &bytes, 0);
            status = bytes > {local_bytes} ? CL_BUILD_PROGRAM_FAILURE : status;
            clReleaseKernel(kernels[count]);
        }}"""
    return intercepting(
        folder, clGetDeviceInfo=device, clGetKernelWorkGroupInfo=kernel, clBuildProgram=build
    )


@pytest.mark.parametrize("name", CASES)
def test_it_fits_32_kb_and_groups_of_64(name, tmp_path):
    expect(name, tmp_path, "gpu", "--no-sandbox", env=small_device(tmp_path, 64))


LIMITS = {
    "32 kB alone": ("gpu", dict(most_in_group=1024)),
    "a kernel's limit": ("gpu", dict(most_in_group=1024, local_bytes=65536, most_for_kernel=96)),
    "groups of 64 on a CPU": ("cpu", dict(most_in_group=64)),
    "too small for the GPU shape": ("gpu", dict(most_in_group=3)),
}


@pytest.mark.parametrize("limits", LIMITS)
@pytest.mark.parametrize("name", CASES)
@pytest.mark.sample(3)
def test_it_fits_other_limits(name, limits, tmp_path):
    shape, given = LIMITS[limits]
    expect(name, tmp_path, shape, "--no-sandbox", env=small_device(tmp_path, **given))


def test_maps_that_feed_a_reduction_add_no_launch():
    source = p.each("x", p.each("y", "a", Y + 1), X * 2)
    start = [b.array("a", "int", 3, b.numbers("1 2 3")), b.declare("sum", 0)]
    fused = reply_of("run", b.project(*start, p.reduce("sum", source), b.show(n("sum"))))
    plain = reply_of("run", b.project(*start, p.reduce("sum", "a"), b.show(n("sum"))))
    assert (fused["stdout"], plain["stdout"]) == ("18\n", "6\n")
    assert fused["launch_count"] == plain["launch_count"]


def test_the_users_names_may_be_those_of_a_template():
    xml = b.project(
        *(b.constant("GROUP", 2), b.constant("me", 1), b.declare("stretch", 10)),
        *(b.array("count", "int", 3, b.numbers("1 2 3")), b.array("totals", "int", 3)),
        p.scan("totals", p.each("i", "count", n("i") * n("GROUP") + n("me") + n("stretch"))),
        b.show(n("totals")),
    )
    assert reply_of("run", xml)["stdout"] == "13 28 45\n"


@pytest.mark.parametrize("layout", ["soa16", "soa"])
def test_a_layout_changes_no_result(layout):
    pairs = b.formula("i", v.new("Pair", 5 - n("i") * 2, n("i")))
    doubled = v.new("Pair", v.field(X, "p") * 2, v.field(b.element("a", 2), "q"))
    xml = b.project(
        *(laid_out(layout, "a", "Pair", 3, pairs), laid_out(layout, "c", "Pair", 3)),
        *(p.set_all("c", p.each("x", "a", doubled)), p.sort("a", "a", v.field(X, "p"))),
        b.count(
            "i",
            0,
            3,
            *[b.show(v.field(b.element(array, n("i")), part)) for array in "ac" for part in "pq"],
        ),
        v.record("Pair", v.has("p", "long"), v.has("q", "int")),
    )
    assert output_of(xml).split() == "1 2 10 2  3 1 6 2  5 0 2 2".split()


def test_names_that_look_like_those_of_other_kernels_and_members(tmp_path):
    matrices = [b.array(name, "int", b.shape(1, 1)) for name in ("vectors", "lanes", "endif")]
    lists = [b.array(name, "int", 1) for name in ("o", "o_short")]
    scans = [p.scan("o", "o"), p.scan("o_short", "o")]
    generate(b.project(*matrices, *lists, p.product("vectors", "lanes", "endif"), *scans), tmp_path)
    compile_kernel_strictly(tmp_path)


def test_a_formula_may_ask_the_targets_size_and_make_padded_records():
    padded = v.new("Ray", v.vector("float3", X, 0, 0), b.size("rays"))
    xml = b.project(
        *(b.array("a", "int", 3, b.numbers("0 1 1")), b.array("bins", "int", 4)),
        *(b.array("rays", "Ray", 3), p.set_all("rays", p.each("x", "a", padded))),
        p.histogram("bins", "a", X * (b.size("bins") - 1)),
        *(b.show(n("bins")), b.show(v.field(b.element("rays", 1), "far"))),
        v.record("Ray", v.has("way", "float3"), v.has("far", "int")),
    )
    assert output_of(xml, "--checked") == "1 0 0 2\n3\n"


LISTS = [b.array("a", "int", 3), b.array("c", "int", 4), b.array("m", "int", b.shape(2, 3))]


@pytest.mark.parametrize(
    "block, code, words",
    [
        (p.set_all("c", "a"), "bad-size", 'length of 3 for "c", whose length is 4'),
        (p.set_all("a", p.each_pair("a", "c", X)), "bad-size", 'length of 3 for "c"'),
        (p.transpose("m", "m"), "wrong-place", 'change "m" while'),
        (p.set_all("a", p.each("x", "a", b.element("a", 0))), "wrong-place", 'change "a" while'),
        (p.transpose("m", "a"), "type-mismatch", "a matrix"),
        (p.histogram("c", "a", X / 2), "type-mismatch", "whole"),
        (p.stencil("a", "a", p.cell(0, 99)), "not-constant", "fixed distances"),
        (p.set_all("a", p.each("x", "a", b.work_item())), "wrong-place", "positions of"),
        (p.sort("a", "a", b.invoke("mine")), "wrong-place", "positions of"),
        (b.show(p.cell(0, 1)), "wrong-place", "stencil"),
        (b.show(p.each("x", "a", X)), "wrong-place", "pattern"),
        (b.parallel("i", 1, p.set_all("a", "a")), "wrong-place", "only on the host"),
    ],
)
def test_a_misuse_is_named(block, code, words):
    mine = b.function("mine", "int", [], b.returns(b.work_item()))
    found = reply_of("run", b.project(*LISTS, block, mine))["diagnostics"]
    (problem,) = [each for each in found if each["severity"] == "error"]
    assert (problem["code"], words in problem["message"]) == (code, True), problem
    assert problem["block"]


def test_a_formula_in_a_function_reads_the_constant_array_that_it_is_given():
    weighted = p.each("x", "values", X * b.element("weights", 1))
    weigh = b.function(
        "weigh",
        "int",
        [b.takes("weights", "int", 1)],
        b.array("values", "int", 4, b.formula("i", n("i") + 1)),
        b.declare("total", 0),
        p.reduce("total", weighted),
        b.returns(n("total")),
    )
    table = v.constant_array("table", "int", 2, "3 7")
    assert output_of(b.project(table, b.show(b.invoke("weigh", n("table"))), weigh)) == "70\n"
