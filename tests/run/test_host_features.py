"""Buffers, queues, events, devices and the host's threads."""

import json

import pytest

from support import blocks as b
from support import host as h
from support import values as v
from support.blocks import Block, name as n
from support.cases import case, check_case
from support.product import blockcl, execute, generate, lines_of, reply_of

pytestmark = pytest.mark.sanitized

TWO_DEVICES = {"POCL_DEVICES": "pthread pthread"}


def counting(text, sizes):
    return b.array(text, "int", sizes, b.formula("i", n("i")))


def add_to_all(text, amount):
    return b.parallel("i", n(text), b.add_to(text, [n("i")], amount))


def slow_increment(text):
    """Adds 1 to a one-element array, so slowly that an unordered reader would be first."""
    return b.parallel(
        "i",
        1,
        b.declare("noise", b.element(text, 0), "uint"),
        b.repeat(3000000, b.assign("noise", n("noise") * 1664525 + 1013904223)),
        b.add_to(text, [0], b.choice(b.compare(n("noise"), "==", 1), 2, 1)),
    )


CASES = {
    "write, copy, fill, swap and read": case(
        counting("a", 4),
        h.buffer("first", "int", 4),
        h.buffer("second", "int", b.same_as("a")),
        h.read("first", "a"),
        b.show(n("a")),
        b.store("a", [1], 5),
        h.write("a", "first"),
        b.store("a", [1], 6),
        add_to_all("first", 1),
        b.show(n("a")),
        h.copy("first", "second"),
        h.fill("first", 8),
        b.swap("first", "second"),
        h.read("first", "a"),
        b.show(n("a")),
        h.read("second", "a"),
        b.show(n("a")),
        b.array("c", "int", 4),
        h.copy("a", "c"),
        add_to_all("c", 1),
        h.copy("c", "a"),
        b.show(n("a")),
        prints=["0 0 0 0", "0 6 0 0", "1 6 1 1", "8 8 8 8", "9 9 9 9"],
    ),
    "transfers without waiting": case(
        counting("a", 3),
        b.array("back", "int", 3),
        h.buffer("first", "int", 3),
        h.buffer("second", "int", 3),
        h.event("done"),
        h.recording(
            "done",
            h.write("a", "first", "GO_ON"),
            add_to_all("first", 10),
            h.copy("first", "second", "GO_ON"),
            h.copy_region(1, "a", 2, "second", 0, "GO_ON"),
            h.read("second", "back", "GO_ON"),
        ),
        h.wait_for("done"),
        b.store("a", [0], 7),
        b.show(n("back")),
        b.show(Block("event_done", {"EVENT": "done"})),
        prints=["2 11 12", "true"],
    ),
    "a change during a write is warned of, and waits": case(
        counting("a", 1000000),
        h.buffer("target", "int", b.same_as("a")),
        h.write("a", "target", "GO_ON"),
        b.store("a", [999999], -1),
        h.read("target", "a"),
        b.show(b.element("a", 999999)),
        prints=["999999"],
        warnings=["unfinished-transfer"],
    ),
    "regions": case(
        b.array("m", "int", b.shape(3, 4), b.formula("y x", n("y") * 10 + n("x"))),
        b.array("small", "int", b.shape(2, 3)),
        h.buffer("first", "int", b.shape(4, 3)),
        h.buffer("second", "int", b.shape(3, 5)),
        h.copy_region(b.shape(2, 2), "m", b.shape(1, 2), "first", b.shape(2, 1)),
        h.copy_region(b.shape(2, 2), "first", b.shape(2, 1), "second", b.shape(0, 3)),
        h.copy_region(b.shape(2, 2), "second", b.shape(0, 3), "small", b.shape(0, 1)),
        b.show(n("small")),
        h.copy_region(b.shape(2, 3), "m", b.shape(0, 0), "m", b.shape(1, 1)),
        b.show(n("m")),
        prints=[" 0 12 13", " 0 22 23", " 0  1  2  3", "10  0  1  2", "20 10 11 12"],
    ),
    "maps, sub-buffers and fills of records": case(
        v.record("Triple", v.has("x", "int"), v.has("y", "int"), v.has("z", "int")),
        h.buffer("whole", "int", 2048),
        h.sub_buffer("upper", b.shape(2, 2), "whole", 1024),
        h.mapping("whole", b.store("whole", [1025], 5)),
        b.parallel("y x", n("upper"), b.add_to("upper", [n("y"), n("x")], n("y"))),
        h.mapping("upper", b.show(n("upper"))),
        h.mapping(
            "whole",
            b.show(
                b.join(b.element("whole", 1023), b.element("whole", 1027), b.element("whole", 1028))
            ),
        ),
        h.buffer("triples", "Triple", 2),
        h.fill("triples", v.new("Triple", 1, 2, 3)),
        h.mapping("triples", b.show(b.element("triples", 1))),
        prints=["0 5", "1 1", "010", "{x: 1, y: 2, z: 3}"],
    ),
    "regions and images of sub-buffers": case(
        counting("a", 2048),
        h.buffer("whole", "int", 2048),
        h.write("a", "whole"),
        h.sub_buffer("lower", b.shape(2, 2), "whole", 0),
        h.sub_buffer("upper", b.shape(3, 3), "whole", 1024),
        h.buffer("apart", "int", b.shape(2, 3)),
        h.copy_region(b.shape(2, 2), "upper", b.shape(1, 1), "lower", b.shape(0, 0)),
        h.copy_region(b.shape(2, 2), "upper", b.shape(0, 1), "apart", b.shape(0, 1)),
        h.copy_region(b.shape(2, 1), "apart", b.shape(0, 0), "upper", b.shape(1, 2)),
        h.mapping("apart", b.show(b.join(b.element("apart", 0, 1), " ", b.element("apart", 1, 2)))),
        b.kernel(
            "k",
            [v.takes_image("source", pixel="int4"), v.takes_image("target", "WRITE", "int4")],
            v.set_pixel("target", v.vector("int2", 0), v.pixel("source", v.vector("int2", 1))),
        ),
        b.launch("k", 1, n("lower"), n("upper")),
        h.mapping("upper", b.show(n("upper"))),
        prints=["1025 1029", "1032 1025 1026", "1027 1028    0", "1030 1031    0"],
    ),
    "an event inside itself counts once": case(
        b.array("a", "int", 1),
        h.event("e"),
        h.recording("e", h.recording("e", slow_increment("a"))),
        b.show(b.compare(h.milliseconds("e", "busy"), "==", h.milliseconds("e"))),
        prints=["true"],
    ),
    "queues keep the order of what shares memory": case(
        b.array("a", "int", 1),
        b.array("seen", "int", 2),
        h.queue("first"),
        h.queue("second", order="any_order"),
        h.event("slow"),
        h.on_queue("first", slow_increment("a")),
        h.on_queue(
            "second",
            b.parallel("i", 1, b.store("seen", [0], b.element("a", 0))),
            slow_increment("a"),
            add_to_all("a", 10),
        ),
        b.do("advance", n("first"), n("slow"), n("a")),
        h.wait_for("slow", "hold_queue"),
        b.parallel("i", 1, b.store("seen", [1], b.element("a", 0))),
        h.finish("first"),
        h.finish(),
        b.show(n("seen")),
        b.show(b.compare(h.milliseconds("slow", "busy"), ">", 0)),
        b.show(b.compare(h.milliseconds("slow"), ">=", h.milliseconds("slow", "busy"))),
        b.function(
            "advance",
            "void",
            [
                Block("queue_parameter", {"NAME": "q"}),
                Block("event_parameter", {"NAME": "e"}),
                b.takes("a", "int", 1),
            ],
            h.on_queue("q", h.recording("e", slow_increment("a"), slow_increment("a"))),
        ),
        prints=["1 14", "true", "true"],
    ),
    "build options and kernel limits": case(
        b.declare("bonus", 40),
        h.build_options(b.join("-cl-mad-enable -DBONUS=", n("bonus"))),
        v.raw_definition("#ifndef BONUS\n#define BONUS 0\n#endif"),
        b.array("a", "int", 1),
        b.kernel(
            "k",
            [b.takes("a", "int", 1)],
            b.local_array("tile", "int", 100),
            b.store("tile", [b.work_item()], v.raw_value("BONUS", "int")),
            b.barrier(),
            b.store("a", [0], b.element("tile", b.element("a", 0)) + 2),
        ),
        b.show(b.compare(h.kernel_limit("k", "LOCAL_MEM_SIZE"), ">=", 400)),
        b.show(
            b.compare(
                h.kernel_limit("k", "WORK_GROUP_SIZE"),
                "<=",
                h.about_device("device_number", "CL_DEVICE_MAX_WORK_GROUP_SIZE"),
            )
        ),
        b.launch("k", 1, n("a")),
        b.show(n("a")),
        prints=["true", "true", "42"],
    ),
    "all host cores": case(
        counting("a", 10007),
        b.array("squares", "long", b.same_as("a")),
        add_to_all("a", 1),
        b.declare("total", 5, "long"),
        b.declare("odd", 0),
        h.on_all_cores(
            "i",
            0,
            b.size("a"),
            b.declare("x", b.element("a", n("i")), "long"),
            b.do("keep", n("squares"), n("i"), n("x") * n("x")),
            b.change("total", n("x")),
            b.when(b.compare(n("x") % 2, "==", 0), [b.jump("continue")]),
            b.change("odd", -1),
        ),
        b.function(
            "keep",
            "void",
            [b.takes("list", "long", 1), b.takes("at", "int"), b.takes("value", "long")],
            b.store("list", [n("at")], n("value")),
        ),
        add_to_all("squares", 1),
        b.show(b.join(n("total"), " ", n("odd"), " ", b.element("squares", 10006))),
        prints=[f"{5 + 10007 * 10008 // 2} -5004 {10007 ** 2 + 1}"],
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_prints(name, tmp_path):
    check_case(CASES[name], tmp_path)


def test_the_loop_runs_on_several_threads_in_an_export_too(tmp_path):
    xml = b.project(
        v.raw_definition("#include <omp.h>", "HOST"),
        b.array("threads", "int", 3),
        h.on_all_cores(
            "i", 0, 3, b.store("threads", [n("i")], v.raw_value("omp_get_thread_num()", "int"))
        ),
        b.show(n("threads")),
    )
    threads = {"OMP_NUM_THREADS": "3"}
    assert reply_of("run", xml, env=threads)["stdout"] == "0 1 2\n"
    generate(xml, tmp_path)
    assert "-fopenmp" in execute(["make", "-n", "-C", tmp_path]).stdout


def test_arrays_and_buffers_move_between_devices():
    xml = b.project(
        counting("a", 3),
        h.buffer("shared", "int", 3),
        h.queue("other", 1),
        h.event("done"),
        add_to_all("a", 10),
        h.write("a", "shared"),
        h.on_queue(
            "other",
            b.show(h.this_device()),
            h.recording("done", add_to_all("a", 100), add_to_all("shared", 1)),
        ),
        h.wait_for("done", "hold_queue"),
        b.parallel("i", 3, b.add_to("a", [n("i")], b.element("shared", n("i")) * 1000)),
        b.show(h.this_device()),
        b.show(n("a")),
    )
    reply = reply_of("run", xml, "--device", "0", env=TWO_DEVICES)
    assert reply["stdout"] == "1\n0\n11110 12111 13112\n"
    assert len(reply["launches"]) == 4


def test_a_buffer_stays_on_its_device_while_a_part_is_mapped():
    xml = b.project(
        h.buffer("whole", "int", 2048),
        *[h.sub_buffer(text, 4, "whole", first) for text, first in [("p", 0), ("q", 1024)]],
        h.queue("other", 1),
        h.mapping("p", h.fill("q", 1), h.on_queue("other", b.here(h.fill("q", 7)))),
    )
    (found,) = reply_of("run", xml, "--device", "0", env=TWO_DEVICES)["diagnostics"]
    assert (found["code"], found["block"]) == ("wrong-place", "here")


@pytest.mark.parametrize(
    "choice, flags, chosen", [(1, [], 1), ("-", [], 0), (1, ["--device=0"], 0)]
)
def test_a_program_chooses_its_device(choice, flags, chosen):
    xml = b.project(Block("device_choose", DEVICE=choice), b.show(h.this_device()))
    assert reply_of("run", xml, *flags, env=TWO_DEVICES)["stdout"] == f"{chosen}\n"


def test_every_property_can_be_asked_for():
    catalogue = json.loads(blockcl("blocks", "--json").stdout)["categories"]
    blocks = next(category["blocks"] for category in catalogue if category["name"] == "Devices")
    questions = {
        value: Block(
            entry["type"],
            {"PROPERTY": value},
            **{"PLATFORM" if "PLATFORM" in value else "DEVICE": 0},
        )
        for entry in blocks
        for part in entry.get("args0", [])
        for _, value in part.get("options", [])
        if part["name"] == "PROPERTY" and "KERNEL" not in value
    }
    answers = dict(zip(questions, lines_of(*map(b.show, questions.values())), strict=True))
    listed = json.loads(blockcl("devices", "--json").stdout)["devices"][0]
    assert [
        answers[f"CL_{key}"]
        for key in ("DEVICE_NAME", "DEVICE_TYPE", "PLATFORM_NAME", "DEVICE_MAX_COMPUTE_UNITS")
    ] == [str(listed[key]) for key in ("name", "type", "platform", "compute_units")]
    assert (answers["CL_DEVICE_AVAILABLE"], answers["CL_DEVICE_ADDRESS_BITS"]) == ("true", "64")


def test_a_long_loop_in_one_event_times_every_launch():
    xml = b.project(
        b.array("a", "int", 1),
        h.event("all"),
        h.recording("all", b.repeat(2500, add_to_all("a", 1))),
        b.show(h.milliseconds("all", "busy")),
    )
    reply = reply_of("run", xml)
    assert len(reply["launches"]) == 2500
    assert float(reply["stdout"]) == pytest.approx(sum(item["ms"] for item in reply["launches"]))


LIST = [b.array("a", "int", 4), h.buffer("whole", "int", 4096)]
FAILURES = [
    ("bad-size", "same size", *LIST, b.here(h.write("a", "whole"))),
    ("out-of-bounds", "region of 3 at 2", *LIST, b.here(h.copy_region(3, "a", 2, "whole", 0))),
    ("out-of-bounds", "from 4095 on", *LIST, b.here(h.sub_buffer("part", 2, "whole", 4095))),
    (
        "bad-size",
        "starts at byte 4",
        *LIST,
        h.sub_buffer("part", 2, "whole", 1),
        b.here(h.fill("part", 1)),
    ),
    ("opencl", "overlap", *LIST, b.here(h.copy_region(3, "whole", 0, "whole", 1))),
    ("wrong-place", "is mapped", *LIST, h.mapping("whole", b.here(add_to_all("whole", 1)))),
    (
        "wrong-place",
        "shares its memory",
        *LIST,
        h.sub_buffer("part", 4, "whole", 0),
        b.here(b.swap("part", "a")),
    ),
    (
        "wrong-place",
        "stays on the device",
        b.here(h.buffer("far", "int", 1)),
        b.do("peek", n("far")),
        b.function("peek", "void", [b.takes("list", "int", 1)], b.show(b.element("list", 0))),
    ),
    (
        "wrong-place",
        "one would undo the other",
        b.array("m", "int", b.shape(1, 2)),
        b.here(b.launch("k", 1, n("m"), n("m"))),
        b.kernel(
            "k",
            [v.takes_image("image", "WRITE", "int4"), b.takes("m", "int", 2)],
            b.store("m", [0, 1], 5),
        ),
    ),
    ("no-device", '"7"', b.here(h.queue("q", 7))),
    (
        "no-feature",
        "cl_khr_nothing",
        v.extension("cl_khr_nothing"),
        LIST[0],
        b.here(add_to_all("a", 1)),
    ),
    (
        "build-failed",
        "-no-such-option",
        b.here(h.build_options("-no-such-option")),
        LIST[0],
        add_to_all("a", 1),
    ),
    (
        "out-of-bounds",
        "no element 2",
        v.record("R", v.has("items", "int", 2)),
        b.declare("i", 2),
        b.here(b.show(v.field(v.zeros("R"), "items", n("i")))),
    ),
    (
        "mismatch",
        "a[1].v.s1 is 5, but c[1].v.s1 is 0",
        v.record("R", v.has("v", "int2")),
        b.array("a", "R", 2),
        b.array("c", "R", 2),
        v.put(v.lanes(v.field(b.element("a", 1), "v"), "y"), "=", 5),
        b.here(b.matches("a", "c")),
    ),
    (
        "launch-size",
        "needs groups of another size",
        b.declare("size", 4),
        b.kernel("k", [], v.group_hint(2)),
        b.here(b.launch("k", 8, group=n("size"))),
    ),
    (
        "out-of-memory",
        "constant memory",
        b.array("a", "double16", 1000000),
        b.kernel("k", [v.takes_constant("a", "double16")]),
        b.here(b.launch("k", 1, n("a"))),
    ),
    ("bad-input", "outside the project", LIST[0], b.here(h.save("a", "x/../../a.csv"))),
]


@pytest.mark.parametrize("failure", FAILURES, ids=lambda failure: failure[1])
def test_a_failure_is_explained_on_its_block(failure):
    code, words, *blocks = failure
    (found,) = reply_of("run", b.project(*blocks))["diagnostics"]
    assert (found["code"], found["block"]) == (code, "here") and words in found["message"], found


@pytest.mark.parametrize("side", ["kernel", "host"])
def test_a_typo_in_raw_text_shows_the_log_on_its_block(side):
    typo = b.here(v.raw("a[0] = 1;\n__ global int *p = a;" if side == "kernel" else "int x = ;"))
    xml = b.project(
        b.array("a", "int", 2),
        b.parallel("i", 1, typo) if side == "kernel" else typo,
        b.show(n("a")),
    )
    reply = reply_of("run", xml)
    assert [(item["code"], item["block"]) for item in reply["diagnostics"]] == [
        ("build-failed", "here")
    ]
    assert "error" in reply["build_log"][side] and (reply["status"], reply["stdout"]) == (1, "")
