"""Warnings of indices that are sure to leave their arrays, and of races between neighbours."""

import pytest

from support import blocks as b
from support.blocks import compare, element, here, name, size, store, when
from support.diagnostics import assert_reported, for_each_case
from support.product import diagnostics_of

pytestmark = pytest.mark.sanitized

i, j, n, me = name("i"), name("j"), name("n"), name("me")
PAST, BELOW, SPARE = "past the end of “a”", "below 0, where “a”", "“At least” adds"
SECOND_ARRAY, BARRIER = "Write to a second array", "Put a barrier"


def arrays(length=n):
    return [
        b.parameter("n", 64),
        b.array("a", "int", length),
        b.array("out", "int", b.same_as("a")),
        b.array("m", "int", b.shape(n, n + 1)),
    ]


def over(shape, *body, indices="i"):
    return [*arrays(), b.parallel(indices, shape, *body)]


def each(*body):
    return over(b.same_as("a"), *body)


def copy(*indices, source="a"):
    return store("out", [i], here(element(source, *indices)))


def launched(*body, length=n, items=None, group=None, fit="EXACTLY", is_marked=False):
    arguments = [name("a"), name("out")]
    launch = b.launch("k", items or size("a"), *arguments, group=group, fit=fit)
    ids = [b.declare("i", b.work_item()), b.declare("me", b.work_item("get_local_id"))]
    parameters = [b.takes("a", "int", 1), b.takes("out", "int", 1)]
    kernel = b.kernel("k", parameters, *ids, *body)
    return [*arrays(length), here(launch) if is_marked else launch, kernel]


def at_least(*body, **options):
    return launched(*body, fit="AT_LEAST", **options)


def tiled(*body, room=16):
    return launched(b.local_array("tile", "int", room), *body, group=16)


def neighbour(offset):
    takes = [b.takes("a", "int", 1), b.takes("j", "int")]
    return b.function("next", "int", takes, b.returns(here(element("a", j + offset))))


plain_copy = store("out", [i], element("a", i))
look_left = when(compare(me, ">", 0), [store("out", [i], element("tile", me - 1))])

BOUNDS = [
    (PAST, *each(copy(i + 1))),
    (PAST, *over(n, copy(i + 1))),
    (PAST, *over(n + 1, b.declare("x", here(element("a", i))))),
    (PAST, *each(copy(n - i))),
    (PAST, *each(when(compare(i, ">", 0), [copy(i + 1)]))),
    (PAST, *each(b.count("j", 0, n, copy(j), operator="LTE"))),
    (PAST, *each(b.count("j", 0, 3, when(compare(i + j, "<=", n), [copy(i + j)])))),
    (PAST, *each(b.for_loop("j", n, compare(j, ">=", 0), j - 1, copy(j)))),
    (PAST, *each(store("out", [i], b.invoke("next", name("a"), i))), neighbour(1)),
    (PAST, *arrays(), b.count("j", 0, n, b.show(here(element("a", j + 1))))),
    (PAST, *at_least(when(compare(i, "<", size("a")), [copy(i + 1)]))),
    (PAST, *launched(b.declare("x", here(element("a", i))), length=8, items=16)),
    (BELOW, *each(copy(i - 1))),
    (BELOW, *each(when(compare(i, ">=", 1), [copy(i - 2)]))),
    (BELOW, *each(b.count("j", -1, 2, when(compare(i + j, "<", n), [copy(i + j)])))),
    ("past the end of “m”", *over(b.same_as("m"), copy(j, i, source="m"), indices="i j")),
    ("than “tile” has room", *tiled(here(store("tile", [me], element("a", i))), room=8)),
    (SPARE, *at_least(plain_copy, is_marked=True)),
    (SPARE, *at_least(plain_copy, length=100, is_marked=True)),
    (SPARE, *at_least(plain_copy, length=10, group=4, is_marked=True)),
    (SPARE, *at_least(when(compare(i, "<=", size("a")), [plain_copy]), is_marked=True)),
    (SPARE, *at_least(when(compare(i, ">", size("a")), [b.stop()]), plain_copy, is_marked=True)),
]


def past_first(*body):
    return when(compare(i, ">", 0), list(body))


def shift_matrix(column):
    value = element("m", i - 1, column)
    return over(b.same_as("m"), past_first(here(store("m", [i, j], value))), indices="i j")


RACES = [
    (SECOND_ARRAY, *each(past_first(here(store("a", [i], element("a", i - 1) + element("a", i)))))),
    (SECOND_ARRAY, *each(past_first(here(b.add_to("a", [i - 1], 1)), b.add_to("a", [i], 1)))),
    (SECOND_ARRAY, *shift_matrix(j)),
    (BARRIER, *tiled(here(store("tile", [me], i)), look_left)),
]

WARNINGS = [("out-of-bounds", *case) for case in BOUNDS] + [("race", *case) for case in RACES]


@for_each_case([], WARNINGS)
def test_a_certain_fault_is_warned_of(severity, case):
    assert_reported(severity, case)


found = compare(element("a", j), "==", 0)
CORRECT = {
    "a guard": each(when(compare(i, "<", n - 1), [copy(i + 1)])),
    "a guard of inequality": each(when(compare(i, "!=", 0), [copy(i - 1)])),
    "a guard on data": each(when(compare(element("a", i), ">", 0), [copy(i + 1)])),
    "a guard on a remainder": each(when(compare(i % 2, "==", 1), [copy(i - 1)])),
    "a guard that is one of two": each(
        when(b.logic(compare(i, "==", 0), "or", compare(i, "==", n - 1)), [], [copy(i + 1)])
    ),
    "a stop inside a branch": each(
        when(compare(i, "<", 2), [when(compare(i, "<", 1), [b.jump("continue")])]), copy(i - 1)
    ),
    "a guard on the local id": launched(when(compare(me, ">", 0), [copy(i - 1)]), group=4),
    "a guard on the group": launched(
        when(compare(b.work_item("get_group_id"), ">", 0), [copy(i - 4)]), group=4
    ),
    "a loop that data ends": each(b.count("j", 0, n + 1, when(found, [b.jump("break")]))),
    "a loop that steps over the end": each(b.count("j", 0, n, copy(j + 1), step=2)),
    "a loop that data may skip": each(b.repeat(element("a", i), copy(i + 1))),
    "a clamp": each(copy(b.call("clamp", i + 1, 0, n - 1))),
    "sizes that are not related": [b.parameter("count", 8), *over(name("count"), copy(i + 1))],
    "an input that a file replaces": [
        b.array("given", "int", 1, role="input"),
        *over(8, copy(i, source="given")),
    ],
    "no work-items": launched(copy(i + 1), length=0),
    "the address of the end": each(
        b.declare("end", b.Block("pointer_address", TARGET=element("a", n)))
    ),
    "raw text that mends it": each(
        b.declare("j", i + 1), b.Block("raw_statement", {"TEXT": "j = 0;"}), copy(j)
    ),
    "whole groups": at_least(plain_copy, length=12, group=4),
    "whole groups of any size": at_least(plain_copy, length=1024),
    "a multiple of the group": at_least(plain_copy, length=n * 8, group=4),
    "a barrier": tiled(store("tile", [me], i), b.barrier(), look_left),
    "even and odd elements": over(n // 2, store("a", [2 * i], element("a", 2 * i + 1))),
    "separate halves": launched(store("a", [i], element("a", i + 8)), length=16, items=8),
    "one work-item": launched(
        when(compare(i, "==", 1), [store("a", [i], element("a", i - 1))]), length=8
    ),
    "stores of one value": each(past_first(store("a", [i - 1], 1), store("a", [i], 1))),
    "another column": over(n, past_first(store("m", [i, 0], element("m", i - 1, 1)))),
}


@pytest.mark.parametrize("blocks", CORRECT.values(), ids=list(CORRECT))
def test_a_program_that_may_be_right_has_no_warning(blocks):
    assert diagnostics_of(b.project(*blocks)) == []
