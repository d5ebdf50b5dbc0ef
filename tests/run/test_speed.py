"""A kernel's counts and marks, the timeline, and the log of OpenCL calls."""

import json

import pytest

from support import blocks as b
from support import host as h
from support.blocks import name as n
from support.pairs import HARMLESS, PAIRS, program
from support.product import example
from support.server import shared_server


def measure(xml):
    *_, reply = map(
        json.loads, shared_server().request("POST", "/api/trace?speed=1&timeline=1", xml)
    )
    assert (reply["ok"], reply["diagnostics"]) == (True, []), reply
    return reply


def marks_of(reply):
    return [(mark["code"], mark["block"]) for each in reply["kernels"] for mark in each["marks"]]


@pytest.mark.parametrize("name", PAIRS)
@pytest.mark.sample(8)
def test_the_slow_habit_is_marked_and_its_twin_is_not(name):
    marked, twin = map(measure, PAIRS[name][:2])
    assert (marks_of(marked), marks_of(twin)) == ([PAIRS[name][2:]], [])
    assert marked["stdout"] == twin["stdout"]


@pytest.mark.parametrize("name", HARMLESS)
def test_a_harmless_access_is_not_marked(name):
    assert marks_of(measure(HARMLESS[name])) == []


def test_a_switch_is_marked_and_the_stores_in_its_cases_are_not():
    cases = [b.case(each, b.store("out", [n("i")], each)) for each in range(4)]
    assert marks_of(measure(program(b.switch(n("i") % 4, *cases).set(id="s")))) == [
        ("divergence", "s")
    ]


def test_an_idle_border_does_not_stand_for_the_launch():
    inner = b.when(b.compare(n("i"), ">=", 1024), [b.store("out", [n("i")], 1)])
    assert measure(program(inner))["kernels"][0]["writes"] == 1


def test_a_range_test_is_not_marked():
    assert marks_of(measure(example("vector_add").read_text())) == []


def test_accesses_are_counted_past_a_cut_and_give_the_bandwidth():
    add = b.change("sum", b.element("a", n("k")))
    body = [
        b.declare("sum", 0, "double"),
        b.count("k", 0, 3000, add),
        b.store("out", [n("i")], n("sum")),
    ]
    reply = measure(
        b.project(
            b.array("a", "float", 3000),
            b.array("out", "double", 2048),
            b.parallel("i", 2048, *body).set(id="loop"),
        )
    )
    (kernel,) = reply["kernels"]
    assert [kernel[key] for key in ("block", "reads", "writes", "bytes")] == [
        "loop",
        3000,
        1,
        12008,
    ]
    assert kernel["ms"] == reply["launches"][0]["ms"] and kernel["copy_gbps"] > 0
    assert kernel["gbps"] == pytest.approx(2048 * 12008 / kernel["ms"] / 1e6)


def test_the_timeline_has_each_command_on_its_queue_and_block():
    twice = b.parallel("i", 5, b.store("on", [n("i")], b.element("on", n("i")) * 2))
    timeline = measure(
        b.project(
            b.array("a", "int", 5, b.formula("i", n("i"))),
            h.buffer("on", "int", 5),
            h.queue("side"),
            h.write("a", "on").set(id="write"),
            h.on_queue("side", twice.set(id="loop")),
            h.read("on", "a").set(id="read"),
        )
    )["timeline"]
    spans = sorted(timeline["spans"], key=lambda span: span["start"])
    write, kernel, read = [span for span in spans if span["queue"]]
    assert [(span["function"], span["block"]) for span in (write, kernel, read)] == [
        ("clEnqueueWriteBuffer", "write"),
        ("clEnqueueNDRangeKernel", "loop"),
        ("clEnqueueReadBuffer", "read"),
    ]
    assert write["queue"] == read["queue"] != kernel["queue"]
    assert [span["function"] for span in spans if not span["queue"]] == ["clBuildProgram"]

    calls = {(call["block"], call["function"]): call["arguments"] for call in timeline["calls"]}
    assert {"name": "size", "value": "20"} in calls["write", "clEnqueueWriteBuffer"]
    # The trace's own launch is not the program's.
    functions = [call["function"] for call in timeline["calls"]]
    assert functions.count("clEnqueueNDRangeKernel") == functions.count("clBuildProgram") == 1


def test_a_program_with_no_kernel_has_a_timeline():
    reply = measure(
        b.project(
            b.array("a", "int", 5, b.numbers("1 2 3 4 5")),
            h.buffer("on", "int", 5),
            h.write("a", "on"),
        )
    )
    assert reply["kernels"] == []
    assert [span["function"] for span in reply["timeline"]["spans"]] == ["clEnqueueWriteBuffer"]


def test_a_long_timeline_is_cut_and_says_so():
    step = b.parallel("i", 1, b.add_to("a", [0], 1))
    reply = measure(b.project(b.array("a", "int", 1), b.repeat(3000, step), b.show(n("a"))))
    assert (reply["timeline"]["cut"], reply["stdout"]) == (True, "3000\n")
    assert len(reply["timeline"]["calls"]) <= 2000
