"""A trace has the values that Python works out, and changes no result."""

import json

import pytest

from run.test_checked import FEATURES
from support import blocks as b
from support import faults as f
from support import values as v
from support.blocks import name as n
from support.product import EXAMPLES, blockcl, example, output_of, reply_of
from support.server import shared_server


def trace(source, *flags):
    reply = reply_of("trace", source, *flags)
    assert (reply["status"], reply["diagnostics"]) == (0, []), reply
    return reply


def values_of(reply, name):
    return [step["value"] for step in reply["steps"] if step["name"] == name]


def events_of(reply):
    return [(each["kind"], each["name"], each["text"]) for each in reply["trace"]["events"]]


@pytest.mark.parametrize("item", [1, 5])
def test_running_average_adds_up_to_its_own_value(item):
    data = [1, 2, 4, 3, 5, 7]
    reply = trace(example("running_average"), "--item", item)
    assert values_of(reply, "index") == [item]
    assert values_of(reply, "sum") == [sum(data[:count]) for count in range(item + 2)]
    assert values_of(reply, f"averages[{item}]") == [
        pytest.approx(sum(data[: item + 1]) / (item + 1))
    ]


@pytest.mark.parametrize(
    "program, item, block, words",
    [
        (f.loose_guard, 6, "write", "uses “out[6]”, but the length of “out” is 6"),
        (f.column_past_its_row, 2, "read", "uses column 3 of “a”"),
        (f.pointer_past_the_end, 3, "read", "reaches outside “a”, whose length is 4, from “a[4]”"),
        (f.zero_divisor, 2, "quotient", "divides by zero"),
        (f.large_square, 0, "product", f"50000 × 50000 = {50000**2}"),
        (f.early_return, 1, "barrier", "Only 3 of 4 work-items"),
    ],
)
def test_a_failed_test_is_a_step_that_says_what_went_wrong(program, item, block, words):
    reply = reply_of("trace", b.project(*program(False)), "--item", item)
    [fault] = [each for each in reply["trace"]["events"] if each["kind"] == "fault"]
    assert (reply["status"], fault["block"]) == (1, block)
    assert words in fault["text"]


def test_a_fault_has_the_traced_work_items_own_facts():
    far = b.store("a", [n("i") - 2 * b.element("a", n("i"))], 1)
    source = b.project(b.array("a", "int", 2, b.numbers("5 9")), b.parallel("i", 2, far))
    lines = blockcl("trace", "-", "--item", 1, stdin=source).stdout.splitlines()
    assert "FAULT: Work-item 1 uses “a[-17]”" in lines[-1]


def test_each_step_has_its_block_place_and_value():
    reply = trace(b.project(*f.reversal(True)), "--item", 1)
    assert events_of(reply) == [
        ("set", "i", "1"),
        ("read", "a[1]", "2"),
        ("write", "tile[1]", "2"),
        ("barrier", "", ""),
        ("read", "tile[2]", "3"),
        ("write", "out[1]", "3"),
    ]
    assert [each["block"] for each in reply["trace"]["events"][2:]] == [
        *("write", "barrier", "read", "use")
    ]


def test_records_vectors_pointers_and_functions_are_shown_in_their_names():
    mine = b.element("points", n("i"))
    reply = trace(
        b.project(
            b.array("points", "Point", 3),
            b.parallel(
                *("i", 3),
                v.put(v.field(mine, "big"), "=", 2**62 + 1),
                v.put(v.field(mine, "at"), "=", v.vector("float2", 0.1, b.invoke("twice", n("i")))),
                v.pointer("p", v.address(mine)),
                b.declare("count", 7),
                b.declare("old", v.step("count", "x++")),
            ),
            v.record("Point", v.has("big", "long"), v.has("at", "float2")),
            b.function("twice", "int", [b.takes("x", "int")], b.returns(n("x") * 2)),
        ),
        *("--item", 2),
    )
    shown = {name: text for kind, name, text in events_of(reply) if name}
    assert shown == {
        **{"i": "2", "points[2].big": str(2**62 + 1), "x": "2", "points[2].at": "(0.1, 4)"},
        **{"p": "&points[2]", "count": "8", "old": "7"},
    }


def test_a_record_may_have_the_name_of_a_probes_variable():
    store = b.parallel("i", 1, b.store("a", [0], v.new("value", 7)))
    xml = b.project(b.array("a", "value", 1), store, v.record("value", v.has("x", "int")))
    assert len(values_of(trace(xml), "a[0]")) == 1


MILLION = b.project(
    b.array("a", "int", b.shape(1000, 1000)),
    b.repeat(3, b.parallel("y x", n("a"), b.add_to("a", [n("y"), n("x")], n("y") * 1000 + n("x")))),
    b.show(b.element("a", 999, 998)),
)


@pytest.mark.parametrize("x, y, launch", [(0, 0, 1), (998, 999, 3), (517, 300, 2)])
@pytest.mark.sample(3)
def test_any_work_item_of_a_million_in_any_launch(x, y, launch):
    reply = trace(MILLION, "--item", f"{x},{y}", "--launch", launch)
    assert values_of(reply, f"a[{y}, {x}]") == [launch * (y * 1000 + x)]
    assert reply["stdout"] == f"{3 * 999998}\n"


def test_the_window_has_whole_groups_around_the_picked_work_item():
    xml = b.project(*f.in_groups("5", 5000, 100, b.declare("twice", n("i") * 2)))
    *_, reply = map(
        json.loads, shared_server().request("POST", "/api/trace?window=1&item=4321", xml)
    )
    items = reply["trace"]["window"]["items"]
    assert items[0]["id"] == [4321]
    assert {item["id"][0]: item["steps"].split("\t")[-2] for item in items} == {
        i: str(2 * i) for i in range(4000, 5000)
    }


def test_a_long_trace_is_cut_and_says_so():
    add = b.add_to("a", [n("i")], 1)
    xml = b.project(
        b.array("a", "int", 2), b.parallel("i", 2, b.repeat(100000, add)), b.show(n("a"))
    )
    reply = reply_of("trace", xml)
    assert [each["code"] for each in reply["diagnostics"]] == ["trace-cut"]
    assert (reply["trace"]["cut"], reply["stdout"]) == (True, "100000 100000\n")
    values = values_of(reply, "a[0]")
    assert 1000 < len(values) < 100000 and values == list(range(1, len(values) + 1))


@pytest.mark.parametrize(
    "flags, words",
    [
        (["--item", "64"], "from 0 to 63"),
        (["--item", "0,1"], "from 0 to 63"),
        (["--launch", "2"], "made 1 in all"),
        (["--kernel", "other"], "no kernel called “other”"),
    ],
)
def test_what_cannot_be_traced_is_named(flags, words):
    reply = reply_of("trace", example("running_average"), *flags)
    ((code, message),) = [(each["code"], each["message"]) for each in reply["diagnostics"]]
    assert (reply["status"], code) == (1, "no-trace") and words in message


@pytest.mark.parametrize("wish", ["item=-1", "item=1,2,3,4", "item=x", "item=", "launch=0"])
def test_a_malformed_wish_is_wrong_usage(wish):
    assert shared_server().request("POST", f"/api/trace?{wish}", MILLION).status == 400
    assert blockcl("trace", "-", *f"--{wish}".split("="), stdin=MILLION).returncode == 2


def test_the_terminal_gets_a_line_for_each_step():
    done = blockcl("trace", "-", "--item", 3, stdin=b.project(*f.reversal(True)))
    assert done.stdout.splitlines()[-3:] == [
        *("    4  barrier", "    5  read tile[0] -> 1", "    6  out[3] = 1")
    ]


@pytest.mark.parametrize("name", FEATURES)
@pytest.mark.sample(14)
def test_tracing_changes_no_result_of_a_feature(name):
    reply = reply_of("trace", FEATURES[name]["xml"], "--speed")
    assert reply["ok"], reply
    assert reply["stdout"].splitlines() == FEATURES[name]["lines"]


# The others print times.
STEADY = [path for path in EXAMPLES if path.stem != "task_parallel"]


@pytest.mark.parametrize("path", STEADY, ids=lambda path: path.stem)
@pytest.mark.sample(24)
@pytest.mark.toolchain
def test_tracing_changes_no_result_of_an_example(path):
    assert trace(path, "--speed")["stdout"] == output_of(path)
