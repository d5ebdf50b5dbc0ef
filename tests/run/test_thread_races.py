"""Races between the rounds of a loop on all cores."""

import collections
import random

import pytest

from support import blocks as b
from support import host as h
from support import values as v
from support.blocks import here, name as n
from support.product import reply_of

ROUND = n("i")
A = b.array("a", "int", 64)
POINT = v.record("Point", v.has("x", "char"), v.has("rest", "float", 3))


def cores(*body, first=0, limit=8):
    return h.on_all_cores("i", first, limit, *body).set(id="loop")


def other(block):
    return block.set(id="other")


def run(*blocks, flags=(), threads=3):
    return reply_of("run", b.project(*blocks), *flags, env={"OMP_NUM_THREADS": str(threads)})


def errors_of(reply):
    return [item for item in reply["diagnostics"] if item["severity"] == "error"]


def left_out(reply):
    return [(item["reason"], item["block"]) for item in reply["check"]["left_out"]]


def histogram(rounds):
    count = here(b.add_to("h", [ROUND % 4], 1))
    return [b.show("before"), b.array("h", "int", 4), cores(count, limit=rounds), b.show(n("h"))]


@pytest.mark.parametrize("flags", [[], ["--checked"]])
def test_lost_changes_are_one_race_on_any_number_of_threads(flags):
    replies = [run(*histogram(4_000_000), flags=flags, threads=count) for count in (1, 3)]
    (race,) = errors_of(replies[0])
    assert errors_of(replies[1]) == [race]
    assert (race["code"], race["block"], race["count"]) == ("race", "here", 4_000_000 - 4)
    assert race["message"].startswith("Rounds 0 and 4 change “h[0]” at the same time")
    for reply in replies:
        assert reply["status"] == 1
        assert len(reply["stdout"].splitlines()) == (2 if flags else 1)


def set_at(place, value):
    return v.put(place, "=", value)


SHIFT = b.function(
    "shift",
    "void",
    [b.takes("from", "int", 1), b.takes("to", "int", 1)],
    cores(other(b.store("to", [ROUND], here(b.element("from", ROUND + 1))))),
)
SET_FIRST = b.function(
    "set",
    "void",
    [b.takes("list", "int", 1), b.takes("value", "int")],
    here(b.store("list", [0], n("value"))),
)
PASS_ON = b.function(
    "pass", "void", [b.takes("list", "int", 1), b.takes("x", "int")], b.do("set", n("list"), n("x"))
)

RACES = {
    "an earlier round's element": (
        "Round -1 reads “a[3]” while round -2 writes it",
        ["other"],
        A,
        cores(other(b.store("a", [ROUND + 5], here(b.element("a", ROUND + 4)))), first=-2),
    ),
    "a matrix": (
        "Rounds 0 and 1 both write “m[0, 2]”",
        [],
        b.array("m", "int", b.shape(8, 8)),
        cores(here(b.store("m", [ROUND // 2, 2], ROUND))),
    ),
    "two flags": (
        "Rounds 0 and 7 both write “a[0]”",
        ["other"],
        A,
        cores(
            b.when(
                b.compare(ROUND, "<", 7),
                [other(b.store("a", [0], 1))],
                [here(b.store("a", [0], 2))],
            )
        ),
    ),
    "through two functions": (
        "Rounds 0 and 1 both write “a[0]”",
        [],
        *[A, SET_FIRST, PASS_ON, cores(b.do("pass", n("a"), ROUND))],
    ),
    "an array passed twice": (
        "Round 0 reads “a[1]” while round 1 writes it",
        ["other"],
        *[A, SHIFT, b.do("shift", n("a"), n("a"))],
    ),
    "a mapped buffer": (
        "Rounds 0 and 1 change “m[0]”",
        [],
        h.buffer("m", "int", 8),
        h.mapping("m", cores(here(b.add_to("m", [ROUND // 2], 1)))),
    ),
    "a field": (
        "Rounds 0 and 3 both write “p[0].rest[0]”",
        [],
        POINT,
        b.array("p", "Point", 1),
        cores(here(set_at(v.field(b.element("p", 0), "rest", ROUND % 3), ROUND))),
    ),
    "equal numbers in other lanes": (
        "Rounds 0 and 1 both write “w[0].s0”",
        ["other"],
        b.array("w", "int4", 1),
        cores(
            b.when(
                b.compare(ROUND, "==", 0),
                [other(set_at(v.lanes(b.element("w", 0), "xy"), v.vector("int2", 1, 2)))],
                [here(set_at(v.lanes(b.element("w", 0), "yx"), v.vector("int2", 1, 2)))],
            )
        ),
    ),
    "a lane": (
        "Rounds 0 and 1 both write “w[0].s1”",
        ["other"],
        b.array("w", "int4", 1),
        cores(
            b.when(
                b.compare(ROUND, "==", 0),
                [other(set_at(v.lanes(b.element("w", 0), "xy"), v.vector("int2", ROUND)))],
                [here(set_at(v.lanes(b.element("w", 0), "y"), ROUND))],
            ),
            limit=2,
        ),
    ),
}


@pytest.mark.parametrize("case", RACES)
def test_a_race_names_its_rounds_element_and_blocks(case):
    words, others, *blocks = RACES[case]
    (race,) = errors_of(run(*blocks))
    assert (race["code"], race["block"], race["others"]) == ("race", "here", others)
    assert words in race["message"]


@pytest.mark.sanitized
def test_correct_loops_are_not_accused():
    def by_round(*targets):
        cases = [b.case(i, set_at(target, ROUND + 1)) for i, target in enumerate(targets)]
        return cores(b.switch(ROUND, *cases))

    loops = [
        cores(b.when(b.compare(ROUND, ">", 2), [b.store("a", [0], 1)])),
        cores(b.store("a", [0], ROUND // 100)),
        cores(b.do("pass", n("a"), 5)),
        cores(b.array("own", "int", 1), b.do("set", n("own"), ROUND), b.change("sum", ROUND)),
        cores(b.add_to("a", [2 * ROUND + 1], b.element("a", 0)), b.add_to("a", [2 * ROUND + 1], 1)),
        by_round(v.field(b.element("p", 0), "x"), v.field(b.element("p", 0), "rest", 0)),
        cores(
            b.store("w", [0], v.vector("int4", 0, 5, 6, 7)),
            set_at(v.lanes(b.element("w", 0), "wy"), v.vector("int2", 7, 5)),
        ),
        by_round(v.lanes(b.element("w", 0), "xz"), v.lanes(b.element("w", 0), "yw")),
    ]
    reply = run(
        *[A, POINT, SET_FIRST, PASS_ON, b.array("p", "Point", 1), b.array("w", "int4", 1)],
        b.declare("sum", 0),
        *[loop.set(id=f"loop{i}") for i, loop in enumerate(loops)],
        b.show(b.join(b.element("a", 0), " ", b.element("a", 15), " ", n("sum"))),
        b.show(b.element("w", 0)),
    )
    assert (errors_of(reply), reply["stdout"]) == ([], "5 6 28\n(1, 2, 1, 2)\n")
    assert reply["check"] == {"complete": True, "left_out": []}
    assert reply["build_log"]["host"] == ""


LARGE = 12_000_000


def large_loop(*body):
    return [b.array("a", "char", LARGE + 1), cores(*body, limit=LARGE)]


def test_a_large_loop_at_its_own_index_needs_no_shadows():
    reply = run(*large_loop(b.add_to("a", [ROUND], 1)))
    assert (reply["status"], left_out(reply)) == (0, [])


@pytest.mark.parametrize("culprit, is_sampled", [(1, True), (LARGE - 1, True), (300_000, False)])
def test_a_large_loop_is_sampled_unless_the_check_is_complete(culprit, is_sampled):
    index = b.choice(b.compare(ROUND, "==", culprit), 1, ROUND + 1)
    blocks = large_loop(here(b.add_to("a", [index], 1)))
    reply = run(*blocks)
    assert (reply["status"], left_out(reply)) == (int(is_sampled), [("rounds", "loop")])
    if not is_sampled:
        reply = run(*blocks, flags=["--checked"])
        (race,) = errors_of(reply)
        assert f"Rounds 0 and {culprit} change" in race["message"] and left_out(reply) == []


def test_a_loop_that_runs_often_says_that_it_was_left_out():
    reply = run(A, b.repeat(10_000, cores(b.add_to("a", [ROUND + 1], 1))), threads=1)
    assert (reply["status"], left_out(reply)) == (0, [("rounds", "loop")])


def test_random_accesses_get_the_verdict_of_a_pairwise_search():
    rounds, cells, trials = 4, 24, 16
    dice = random.Random(1)
    plans = [[dice.sample(range(cells), 2) for _ in range(rounds)] for _ in range(trials)]
    numbers = " ".join(str(cell) for plan in plans for pair in plan for cell in pair)
    blocks = [b.array("plan", "int", 2 * rounds * trials, b.numbers(numbers)), A]
    expected = set()
    for trial, plan in enumerate(plans):
        users = collections.Counter(cell for pair in plan for cell in pair)
        if any(users[written] > 1 for _, written in plan):
            expected.add(f"store{trial}")
        read, written = (b.element("plan", 2 * (ROUND + rounds * trial) + k) for k in (0, 1))
        store = b.store("a", [written], b.element("a", read) // 2 + ROUND * 100).set(
            id=f"store{trial}"
        )
        blocks.append(h.on_all_cores("i", 0, rounds, store))
    races = errors_of(run(*blocks, flags=["--checked"]))
    named = {block for race in races for block in [race["block"], *race["others"]]}
    assert {block for block in named if block.startswith("store")} == expected
    assert 0 < len(expected) < trials
