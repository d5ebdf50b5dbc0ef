"""Every pass has the same answer to what has an effect, and to what a launch writes."""

import pytest

from support import blocks as b
from support.blocks import Block, here
from support.blocks import name as n
from support.product import diagnostics_of, generate

pytestmark = pytest.mark.sanitized


def die():
    return Block("math_random_int", FROM=1, TO=6)


def fraction():
    return Block("math_random_float")


def findings(*blocks):
    found = diagnostics_of(b.project(*blocks))
    return [(item["severity"], item["code"], item["block"]) for item in found]


@pytest.mark.parametrize("draw", [die, fraction])
def test_two_random_draws_are_not_one_value(draw):
    assert findings(b.show(b.compare(draw(), "==", draw()))) == []


def test_two_equal_calls_without_an_effect_are_one_value():
    roots = [b.call("sqrt", n("x")), b.call("sqrt", n("x"))]
    same = here(b.compare(b.cast(roots[0], "int"), "==", b.cast(roots[1], "int")))
    assert findings(b.declare("x", 2.5), b.show(same)) == [("warning", "fixed-comparison", "here")]


@pytest.mark.parametrize("draw", [die, fraction])
def test_a_random_size_is_not_drawn_once_for_the_launch_and_again_for_its_guard(draw):
    loop = b.parallel("i", here(b.cast(draw(), "int")), b.store("a", [n("i")], 1))
    assert findings(b.array("a", "int", 8), loop) == [("error", "wrong-place", "here")]


@pytest.mark.parametrize("draw", [die, fraction])
def test_a_random_draw_is_squared_without_being_drawn_twice(draw, tmp_path):
    host, _ = generate(b.project(b.show(draw() ** 2)), tmp_path)
    assert host.count("bcl::any_") == 1


def sum_beside_a_launch(statement):
    """`start(a) + a[0]`, where `start` launches a kernel that holds the statement."""
    arrays = [b.takes("a", "int", 1), b.takes("out", "int", 1)]
    launch = b.launch("k", 8, n("a"), n("out"))
    return findings(
        b.array("a", "int", 8),
        b.array("out", "int", 8),
        b.show(here(b.invoke("start", n("a"), n("out")) + b.element("a", 0))),
        b.function("start", "int", arrays, launch, b.returns(1)),
        b.kernel("k", arrays, statement),
    )


def test_a_function_changes_the_array_that_its_launch_writes():
    write = b.store("a", [b.work_item()], b.element("out", b.work_item()))
    assert sum_beside_a_launch(write) == [("warning", "evaluation-order", "here")]


def test_a_function_leaves_the_array_that_its_launch_only_reads():
    assert sum_beside_a_launch(b.store("out", [b.work_item()], b.element("a", b.work_item()))) == []
