"""Kernels that a run may not expose, and their sound twins."""

import pytest

from support import blocks as b
from support.blocks import name as n
from support.product import diagnostics_of

pytestmark = pytest.mark.sanitized

GROUP = b.work_item("get_group_id")


def wall():
    return b.barrier().set(id="here")


def below(limit):
    return b.compare(n("i"), "<", limit)


def accumulate(index=0):
    return b.add_to("a", [index], n("i")).set(id="here")


def findings(*body, items=8, functions=()):
    kernel = b.kernel(
        "k",
        [b.takes("a", "int", 1), b.takes("n", "int")],
        b.local_array("tile", "int", 4),
        b.declare("i", b.work_item()),
        *body
    )
    found = diagnostics_of(
        b.project(b.array("a", "int", 8), b.launch("k", items, n("a"), 8), kernel, *functions)
    )
    return [(item["severity"], item["code"], item["block"]) for item in found]


DIVERGENT = {
    "under a range test": [b.when(below(n("n")), [wall()])],
    "in the else of one": [b.when(below(n("n")), [], [wall()])],
    "after an early stop": [b.when(b.compare(n("i"), "==", 3), [b.stop()]), wall()],
    "in a loop up to the id": [b.count("k", 0, n("i"), wall())],
    "before a break by id": [b.repeat(4, wall(), b.when(below(2), [b.jump("break")]))],
    "after a continue by id": [b.repeat(4, b.when(below(2), [b.jump("continue")]), wall())],
    "through a variable": [
        b.declare("go", False),
        b.when(below(2), [b.assign("go", True)]),
        b.when(n("go"), [wall()]),
    ],
    "through a later round": [
        b.declare("k", 0),
        b.loop(b.compare(n("k"), "<", 9), wall(), b.change("k", n("i"))),
    ],
    "in a case chosen by id": [b.switch(n("i"), b.case(0, wall()))],
    "through loaded data": [b.when(b.compare(b.element("a", n("i")), ">", 0), [wall()])],
}

SHARED = {
    "adding to one element": [accumulate()],
    "the same under a range test": [b.when(below(n("n")), [accumulate()])],
    "every second one adds": [b.when(b.compare(n("i") % 2, "==", 0), [accumulate()])],
    "counting matches": [b.when(b.compare(b.element("a", n("i")), "==", 7), [accumulate()])],
    "spelt out": [b.store("a", [0], b.element("a", 0) + 1).set(id="here")],
    "one element for each group": [accumulate(GROUP)],
    "different values into one": [b.store("tile", [0], n("i")).set(id="here")],
}

SOUND = {
    "a test that the group shares": [b.when(b.compare(GROUP, "<", n("n")), [wall()])],
    "a test of one shared element": [b.when(b.compare(b.element("tile", 0), ">", 0), [wall()])],
    "a barrier after the test": [b.when(below(n("n")), [b.store("a", [n("i")], 1)]), wall()],
    "a barrier after an uneven loop": [
        b.count("k", 0, n("i"), b.when(below(2), [b.jump("break")])),
        wall(),
    ],
    "a stop after the barrier": [wall(), b.when(below(2), [b.stop()])],
    "one work-item adds": [b.when(b.compare(n("i"), "==", 0), [accumulate()])],
    "the others stopped": [b.when(b.compare(n("i"), ">", 0), [b.stop()]), accumulate()],
    "a test kept in a variable": [b.declare("first", below(1)), b.when(n("first"), [accumulate()])],
    "a test written backwards": [b.when(b.compare(1, ">", n("i")), [accumulate()])],
    "the last one adds": [b.when(b.compare(n("i"), ">=", n("n") - 1), [accumulate()])],
    "the others continue": [
        b.repeat(2, b.when(b.compare(n("i"), "!=", 0), [b.jump("continue")]), accumulate())
    ],
    "all copy one value": [b.store("a", [0], b.element("a", 1))],
    "raising a flag": [b.store("a", [0], 1)],
    "an atomic": [b.atomic("add", "a", 0, n("i"))],
    "a private array": [b.array("mine", "int", 1), b.add_to("mine", [0], n("i"))],
}


@pytest.mark.parametrize("case", DIVERGENT)
def test_a_barrier_that_some_miss_warns(case):
    assert findings(*DIVERGENT[case]) == [("warning", "barrier-divergence", "here")]


@pytest.mark.parametrize("case", SHARED)
def test_an_element_that_many_write_warns(case):
    assert findings(*SHARED[case]) == [("warning", "shared-write", "here")]


@pytest.mark.parametrize("case", SOUND)
def test_sound_kernels_do_not(case):
    assert findings(*SOUND[case]) == []


def test_functions_carry_their_barriers_and_ids_to_the_call():
    functions = [
        b.function("wait", "void", [], b.barrier()),
        b.function("me", "int", [], b.returns(b.work_item())),
    ]
    body = b.when(b.compare(b.invoke("me"), "<", 2), [b.do("wait").set(id="here")])
    assert findings(body, functions=functions) == [("warning", "barrier-divergence", "here")]


def test_a_single_work_item_cannot_race():
    assert findings(accumulate(), items=1) == []


def test_a_parallel_loop_that_sums_into_one_element_warns():
    (found,) = diagnostics_of(
        b.project(b.array("a", "int", 4), b.parallel("i", n("a"), accumulate()))
    )
    assert found["code"] == "shared-write" and "atomic" in found["message"]
