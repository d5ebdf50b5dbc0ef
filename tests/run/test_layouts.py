"""A layout changes where a device keeps the fields of records, and no result."""

import json
import re

import numpy as np
import pytest

from support import blocks as b
from support import host as h
from support import values as v
from support.blocks import element, name as n
from support.layouts import LAYOUTS, laid_out, layout_parameter
from support.product import CLANG, compile_kernel_strictly, execute, generate, output_of, reply_of
from support.server import shared_server
from support.values import field, put

SPLIT = LAYOUTS[1:]
PAIR = v.record("Pair", v.has("key", "int"), v.has("weight", "float"))
QUAD = v.record("Quad", *(v.has(text, "int") for text in "abcd"))
# Every width, padding, a vector wider than a piece, and records that lie across two pieces. Its
# name and those of the next two fields are ones that the accessors would choose too.
MIXED = v.record(
    "planes",
    v.has("pair_key", "uchar"),
    v.has("flag", "bool"),
    v.has("small", "short"),
    v.has("count", "int"),
    v.has("速さ", "float"),
    v.has("pair", "Pair"),
    v.has("pairs", "Pair", 3),
    v.has("place", "float3"),
    v.has("wide", "double4"),
    v.has("grid", "short", b.shape(2, 3)),
    v.has("bytes", "char3"),
    v.has("large", "long"),
)


def pair(key):
    return v.new("Pair", key, key * 0.5)


def pairs(text, layout, first=0, sizes=3):
    return laid_out(layout, text, "Pair", sizes, b.formula("i", pair(n("i") + first)))


def keys(text, length=3):
    return b.printf(" ".join(["%d"] * length), *(key(text, i) for i in range(length)))


def key(text, index):
    return field(element(text, index), "key")


def own(*path):
    place = element("m", n("row"), n("col"))
    for step in path:
        place = field(place, *step) if isinstance(step, tuple) else field(place, step)
    return place


def every_access():
    at = n("row") * 7 + n("col")
    host_value = v.new(
        "planes", at, True, -at, at, 1.5, pair(at), v.vector("float3", 1, 2, at), 4, 5, at
    )
    return b.project(
        PAIR,
        MIXED,
        layout_parameter(),
        b.function(
            "heavier",
            "Pair",
            [b.takes("from", "planes", 2), b.takes("row", "int")],
            b.declare("found", field(element("from", n("row"), 0), "pairs", 1)),
            put(field("found", "weight"), "+=", b.size("from", "columns")),
            b.returns(n("found")),
        ),
        laid_out("layout", "m", "planes", b.shape(5, 7), b.formula("row col", host_value)),
        laid_out("layout", "copy", "planes", b.same_as("m")),
        b.parallel(
            "row col",
            n("m"),
            put(own("pair_key"), "+=", 3),
            put(own("flag"), "=", b.logic(own("flag"), "and", b.compare(n("col"), ">", 2))),
            b.declare("k", b.cast(v.step(own("small"), "x++"), "int") * 0),
            put(own("速さ"), "*=", own("pair", "weight")),
            put(own(("pairs", v.step("k", "++x"))), "=", own("pair")),
            put(own(("pairs", n("col") % 3), "key"), "+=", n("k") + own("pair", "key")),
            put(own(("pairs", 2)), "=", v.after_putting(own("pair"), "=", pair(n("col")))),
            put(v.lanes(own("place"), "zx"), "=", v.lanes(own("place"), "yz")),
            put(own("wide"), "*=", own("large")),
            put(own(("grid", n("row") % 2, n("col") % 3)), "=", own("small")),
            put(own("bytes"), "+=", v.lanes(own("bytes"), "y")),
            put(own("large"), "=", own(("grid", n("row") % 2, n("col") % 3)) - own("count")),
        ),
        put(field(element("m", 4, 6), "small"), "=", 99),
        b.parallel(
            "row col", n("m"), v.atomic_at("add", field(element("m", n("row"), 1), "count"), 100)
        ),
        b.parallel(
            "row col",
            n("m"),
            b.store("copy", [n("row"), n("col")], element("m", 4 - n("row"), n("col"))),
            put(
                field(element("copy", n("row"), n("col")), "pair"),
                "=",
                b.invoke("heavier", n("m"), n("row")),
            ),
        ),
        b.show_arrays("m", "copy"),
    )


@pytest.fixture(scope="module")
def as_structures():
    return output_of(every_access())


@pytest.mark.parametrize("layout", SPLIT)
def test_every_access_gives_what_structures_give(layout, as_structures, tmp_path):
    assert "small: 99" in as_structures
    assert output_of(every_access(), f"--set=layout={layout}") == as_structures
    _, kernel = generate(every_access(), tmp_path, f"--set=layout={layout}")
    assert f"bcl_{layout}_store_planes(" in kernel
    compile_kernel_strictly(tmp_path)


@pytest.mark.parametrize("layout", SPLIT[::-1])
def test_a_check_finds_nothing_in_every_access(layout, as_structures):
    assert output_of(every_access(), f"--set=layout={layout}", "--checked") == as_structures


def events(layout):
    reply = reply_of("trace", every_access(), "--item=5,3", f"--set=layout={layout}")
    assert reply["ok"], reply
    return reply["trace"]["events"]


def test_a_trace_has_the_same_steps():
    expected = events("aos")
    assert {"m[3, 5].pairs[1]", "m[3, 5].grid[1, 2]"} <= {event["name"] for event in expected}
    for layout in SPLIT:
        assert events(layout) == expected


def quads(layout, *body):
    array = laid_out("order", "q", "Quad", 40)
    return b.project(QUAD, layout_parameter("order", layout), array, b.parallel("i", 39, *body))


def test_a_store_leaves_the_rest_of_its_piece_to_others():
    own_field, next_one = field(element("q", n("i")), "a"), element("q", n("i") + 1)
    xml = quads(
        "soa16", put(own_field, "=", field(next_one, "c")), put(field(next_one, "b"), "=", 1)
    )
    assert reply_of("run", xml, "--checked")["diagnostics"] == []


@pytest.mark.parametrize("layout", SPLIT[::-1])
def test_padding_is_not_taken_for_an_unset_value(layout):
    xml = b.project(
        v.record("Gaps", v.has("c", "char"), v.has("d", "int"), v.has("e", "float3")),
        laid_out(layout, "a", "Gaps", 8),
        b.array("z", "Gaps", 8),
        b.kernel(
            "reverse",
            [b.takes("a", "Gaps", 1), b.takes("z", "Gaps", 1)],
            b.local_array("tile", "Gaps", 8),
            b.declare("i", b.work_item()),
            b.store("tile", [n("i")], element("a", n("i"))),
            b.barrier(),
            b.store("z", [n("i")], element("a", n("i"))),
            b.store("a", [n("i")], element("tile", 7 - n("i"))),
        ),
        b.launch("reverse", 8, n("a"), n("z"), group=8),
    )
    assert reply_of("run", xml, "--checked")["diagnostics"] == []


@pytest.mark.parametrize("layout", SPLIT[::-1])
def test_a_race_is_found_under_its_elements_name(layout):
    target = field(element("q", 37 + n("i") // 100), "d")
    (finding,) = reply_of("run", quads(layout, put(target, "=", n("i"))), "--checked")[
        "diagnostics"
    ]
    assert finding["code"] == "race" and "q[37]" in finding["message"]


@pytest.mark.parametrize("takes_copy", [False, True])
def test_pieces_are_loaded_whole_and_fields_stored_alone(takes_copy, tmp_path):
    """In NVIDIA's assembly language, as Clang writes it."""
    copy = [b.declare("copy", element("q", n("i")))] * takes_copy
    total = sum(field("copy" if takes_copy else element("q", n("i")), text) for text in "abcd")
    generate(quads("soa16", *copy, put(field(element("q", n("i")), "b"), "=", total)), tmp_path)
    flags = "-x cl -target nvptx64-nvidia-nvcl -O2 -S -o -".split()
    kernel = execute([CLANG, *flags, tmp_path / "kernel.cl"]).stdout.split(".entry")[1]
    assert re.findall(r"(?:ld|st)\.global\S*", kernel) == ["ld.global.v4.u32", "st.global.u32"]


def test_routines_are_copied_for_each_mix_of_layouts():
    """A recursive host function exchanges its arrays, and hands them on to a kernel."""
    two = [b.takes("to", "Pair", 1), b.takes("from", "Pair", 1)]
    xml = b.project(
        PAIR,
        b.function(
            "key_of",
            "int",
            [b.takes("list", "Pair", 1), b.takes("i", "int")],
            b.returns(key("list", n("i"))),
        ),
        b.kernel(
            "add",
            [two[0], v.takes_constant("from", "Pair")],
            b.declare("i", b.work_item()),
            put(key("to", n("i")), "+=", b.invoke("key_of", n("from"), n("i"))),
        ),
        b.function(
            "fibonacci",
            "void",
            [*two, b.takes("steps", "int")],
            b.launch("add", 3, n("to"), n("from")),
            b.parallel("i", 3, put(key("to", n("i")), "+=", 1)),
            b.when(
                b.compare(n("steps"), ">", 1),
                [b.do("fibonacci", n("from"), n("to"), n("steps") - 1)],
            ),
        ),
        pairs("a", "soa"),
        pairs("b", "soa16", 10),
        pairs("c", "aos", 100),
        b.do("fibonacci", n("a"), n("b"), 2),
        b.do("fibonacci", n("c"), n("a"), 1),
        *map(keys, "abc"),
    )
    assert output_of(xml).splitlines() == ["11 13 15", "22 25 28", "112 115 118"]


def doubled(text):
    return b.parallel("i", 3, put(key(text, n("i")), "*=", 2))


def test_copies_swaps_and_fills_cross_layouts():
    xml = b.project(
        PAIR,
        pairs("a", "soa", 1),
        pairs("b", "soa16", 10),
        pairs("c", "soa16", 100),
        h.buffer("d", "Pair", 3),
        *map(doubled, "abc"),
        b.swap("a", "b"),
        b.swap("b", "c"),
        *map(doubled, "abc"),
        h.copy_region(1, "a", 2, "c", 1),
        h.write("b", "d"),
        doubled("d"),
        b.swap("d", "a"),
        doubled("a"),
        doubled("d"),
        h.read("d", "b"),
        doubled("b"),
        *map(keys, "abc"),
        h.fill("c", pair(b.number(7))),
        doubled("c"),
        keys("c"),
    )
    assert output_of(xml).splitlines() == ["1600 1616 1632", "160 176 192", "4 48 12", "14 14 14"]


COUNTED = b.project(
    PAIR,
    b.parameter("n", 3),
    layout_parameter("order", "soa"),
    pairs("a", "order", 0, n("n")),
    b.parallel("i", n("a"), put(key("a", n("i")), "*=", 2)),
    b.show(n("a")),
)


@pytest.mark.parametrize("layout", SPLIT)
@pytest.mark.parametrize("length", [0, 1, 32, 33, 64, 65])
def test_saved_records_lie_one_after_another(layout, length, tmp_path):
    flags = [f"--set=order={layout}", f"--set=n={length}", f"--out=a={tmp_path}/a.npy"]
    output_of(COUNTED, *flags)
    assert np.load(tmp_path / "a.npy").tolist() == [(2 * i, i / 2) for i in range(length)]


def test_planes_are_never_a_power_of_two_apart():
    sizes = {"a": 1000, "b": 1024, "c": 2**20}
    arrays = [laid_out("soa", text, "Pair", size) for text, size in sizes.items()]
    pitches = [b.show(v.raw_value(f"{text}.pitch()", "int")) for text in sizes]
    assert output_of(b.project(PAIR, *arrays, *pitches)).split() == ["1056", "1056", "1048608"]


def test_the_outline_lists_the_parameter():
    outline = shared_server().json("POST", "/api/generate?outline=1", COUNTED)["outline"]
    assert {"name": "order", "type": "layout", "value": "soa"} in outline["parameters"]


@pytest.mark.parametrize("setting, marks", [("", []), ("&set=order=aos", ["uncoalesced"])])
def test_speed_marks_follow_the_layout_of_a_request(setting, marks):
    xml = quads("soa", put(field(element("q", n("i")), "b"), "=", n("i")))
    lines = shared_server().request("POST", f"/api/trace?speed=1{setting}", xml).readlines()
    (kernel,) = json.loads(lines[-1])["kernels"]
    assert [mark["code"] for mark in kernel["marks"]] == marks


@pytest.mark.parametrize("command", ["run", "generate"])
def test_an_unknown_layout_is_wrong_usage(command, tmp_path):
    folder = ["-o", tmp_path] * (command == "generate")
    reply = reply_of(command, COUNTED, "--set=order=soa8", *folder)
    assert reply["status"] == 2 and "aos, soa or soa16" in reply["diagnostics"][-1]["message"]


@pytest.mark.toolchain
def test_an_export_has_its_layout_and_refuses_another(tmp_path):
    host, _ = generate(COUNTED, tmp_path, "--set=order=soa16")
    assert "Planes::Soa16" in host
    assert execute(["make", "-j2", "-C", tmp_path]).returncode == 0
    assert execute([tmp_path / "program"]).stdout == output_of(COUNTED)
    refused = execute([tmp_path / "program", "--set", "order=aos"])
    assert refused.returncode == 2 and "generated for soa16" in refused.stderr


def test_too_many_mixes_are_refused(tmp_path):
    mixes = [(x, y, z) for x in LAYOUTS for y in LAYOUTS for z in LAYOUTS]
    xml = b.project(
        PAIR,
        b.kernel("k", [b.takes(text, "Pair", 1) for text in "xyz"]),
        *(pairs(layout, layout) for layout in LAYOUTS),
        *(b.launch("k", 1, *map(n, mix)) for mix in mixes[:17]),
    )
    (error,) = reply_of("generate", xml, "-o", tmp_path)["diagnostics"]
    assert error["code"] == "too-large"
