"""What each lesson of the course should compute, and answers that students might give."""

import numpy as np

from support import blocks as b
from support import host
from support.blocks import compare, element, name, size, when, work_item
from support.edits import Edited
from support.server import ROOT
from support.values import field

LESSONS = ROOT / "lessons"


def groups_of(values, length):
    """One group a row, with zeros after the last value."""
    return np.pad(values, (0, -len(values) % length)).reshape(-1, length)


def add_next(a):
    tiles = groups_of(a, 4)
    return (tiles + np.roll(tiles, -1, axis=1)).ravel()[: len(a)]


# The shapes of the inputs, the output's name, and its value.
REFERENCES = {
    "first-kernel": ({"a": 37, "b": 37}, "c", lambda a, b: a + b),
    "indices": ({"a": 37}, "b", lambda a: a[::-1]),
    "guards": ({"a": 37}, "b", lambda a: 2 * a),
    "two-dimensions": ({"a": 7, "b": 11}, "table", lambda a, b: np.outer(a, b)),
    "work-groups": ({"a": 37}, "b", lambda a: a[::4].repeat(4)[:37]),
    "memory-spaces": ({"a": (7, 11)}, "sums", lambda a: a.sum(axis=0)),
    "barriers": ({"a": 37}, "b", add_next),
    "races-and-atomics": ({"a": 1009}, "counts", lambda a: np.bincount(a)),
    "reduction": ({"a": 37}, "sums", lambda a: groups_of(a, 8).sum(axis=1)),
    "prefix-sum": ({"a": 1009}, "sums", lambda a: a.cumsum()),
    "convolution": ({"a": 37}, "b", lambda a: np.convolve(a, [0.25, 0.5, 0.25], "same")),
    "tiled-product": ({"a": (11, 11), "b": (11, 11)}, "c", lambda a, b: a @ b),
    "divergence": ({"a": 1009}, "sums", lambda a: groups_of(a, 128).sum(axis=1)),
    "coalescing": ({"a": (7, 37)}, "b", lambda a: 255 - a),
    # The project gives ball i the mass i.
    "layout": ({}, "b", lambda: np.float32(9.8) * np.arange(64, dtype=np.float32)),
    "events-and-queues": ({"a": 37, "b": 37}, "c", lambda a, b: a**2 + b**2),
    "host-code": ({"a": 37}, "b", lambda a: 2 * a),
}


def start(lesson):
    return Edited(LESSONS / lesson / "start.xml")


def solution(lesson):
    return Edited(LESSONS / lesson / "solution.xml")


def wrong_answers():
    """A lesson, an answer, and the code with which it must fail."""
    i, j, k, me, col, step = map(name, "i j k me col step".split())
    store_each_round = b.store("sums", [col], name("sum"))
    next_in_a = i - me + name("next")
    from_global = element("a", i) + b.choice(
        compare(next_in_a, "<", size("a")), element("a", next_in_a), 0
    )
    one_adds_all = when(
        compare(me, "==", 0),
        [b.count("k", 1, name("GROUP"), b.add_to("tile", [0], element("tile", k)))],
    )
    all_add_to_one = when(compare(me, ">", 0), [b.atomic("add", "tile", 0, element("tile", me))])
    all_to_the_left = b.count("k", 0, i, b.change("sum", element("before", k)))
    no_rounds = compare(step, "<", 0)
    return {
        "the numbers on show": (
            "first-kernel",
            start("first-kernel").plug("array_set", "VALUE", 11 * (i + 1)),
            "mismatch",
        ),
        "one past the end": (
            "indices",
            start("indices").define("j", size("a") - i),
            "out-of-bounds",
        ),
        "a guard with ≤": (
            "guards",
            solution("guards").choose("logic_compare", "OP", "LTE"),
            "out-of-bounds",
        ),
        "no spare work-items": (
            "guards",
            start("guards").choose("kernel_launch", "FIT", "EXACTLY"),
            "lesson-rule",
        ),
        "groups that leave none spare": (
            "guards",
            start("guards").plug("kernel_launch", "GROUP", 1),
            "lesson-rule",
        ),
        "still one row": (
            "two-dimensions",
            start("two-dimensions").define("row", work_item(dimension=1)),
            "mismatch",
        ),
        "always groups of 4": (
            "work-groups",
            start("work-groups").define("first", i - i % 4),
            "mismatch",
        ),
        "a store in each round": (
            "memory-spaces",
            solution("memory-spaces").insert(store_each_round, before="var_change"),
            "over-budget",
        ),
        "a barrier inside the guard": (
            "barriers",
            start("barriers").insert(b.barrier(), before="array_set", place=2),
            "barrier-divergence",
        ),
        "no use of the tile": (
            "barriers",
            start("barriers").plug("array_set", "VALUE", from_global, place=2),
            "over-budget",
        ),
        "a barrier against a race": (
            "races-and-atomics",
            start("races-and-atomics").insert(b.barrier("global"), before="array_change"),
            "race",
        ),
        "no barrier between rounds": (
            "reduction",
            solution("reduction").remove("barrier", place=1),
            "race",
        ),
        "one work-item adds the tile": (
            "reduction",
            start("reduction").replace("loop_for", one_adds_all),
            "over-budget",
        ),
        **{
            f"atomics in place of rounds in {lesson}": (
                lesson,
                start(lesson)
                .replace("loop_for", all_add_to_one)
                .insert(b.barrier(), before="controls_if", place=2),
                "lesson-rule",
            )
            for lesson in ("reduction", "divergence")
        },
        "the first element left out": (
            "prefix-sum",
            solution("prefix-sum").choose("logic_compare", "OP", "GT"),
            "mismatch",
        ),
        "each total from scratch": (
            "prefix-sum",
            start("prefix-sum")
            .insert(all_to_the_left, before="array_set")
            .plug("loop_for", "CONDITION", no_rounds),
            "over-budget",
        ),
        "a window off centre": (
            "convolution",
            solution("convolution").define("j", i + k),
            "mismatch",
        ),
        "one barrier of two": (
            "tiled-product",
            solution("tiled-product").remove("barrier", place=1),
            "race",
        ),
        "one tile of two": (
            "tiled-product",
            solution("tiled-product").define("q", element("b", j, col)),
            "over-budget",
        ),
        "the same test in other words": (
            "divergence",
            start("divergence").plug("controls_if", "IF0", compare(j % name("gap"), "<", 1), 1),
            "divergence",
        ),
        "only the groups turned": (
            "coalescing",
            start("coalescing").plug("kernel_launch", "GROUP", b.shape(2, 16)),
            "uncoalesced",
        ),
        "groups of one": (
            "coalescing",
            start("coalescing").plug("kernel_launch", "GROUP", b.shape(1, 1)),
            "uncoalesced",
        ),
        "pieces of 16 bytes": (
            "layout",
            start("layout").choose("array_declare", "LAYOUT", "soa16"),
            "uncoalesced",
        ),
        "a wait, but the old order": (
            "events-and-queues",
            start("events-and-queues").insert(host.wait_for("ready"), "kernel_launch", place=1),
            "mismatch",
        ),
        "a wait after the launch that needs it": (
            "events-and-queues",
            solution("events-and-queues")
            .remove("event_wait")
            .insert(host.wait_for("ready"), before="array_print"),
            "race",
        ),
        "a read before the launch": (
            "host-code",
            solution("host-code")
            .remove("buffer_read")
            .insert(host.read("b_device", "b"), before="kernel_launch"),
            "mismatch",
        ),
    }


def in_one_group(lesson):
    """The solution with local ids for global ones. Where it may, it has groups of 256 or more."""
    answer = solution(lesson)
    if lesson in ("layout", "coalescing"):
        answer.plug("kernel_launch", "GROUP", 256 if lesson == "layout" else b.shape(64, 64))
    elif lesson == "tiled-product":
        answer.plug("constant_declare", "VALUE", 16)
    return str(answer).replace("get_global_id", "get_local_id")


def answers_for_small_inputs():
    """A lesson, an answer that is right while one group or tile holds all, and its code."""
    i, step, sums = name("i"), name("step"), element("sums", name("i"))
    scan = b.for_loop(
        "step",
        1,
        compare(step, "<", size("a")),
        step * 2,
        b.declare("left", b.choice(compare(i, ">=", step), element("sums", i - step), 0)),
        b.barrier("global"),
        b.store("sums", [i], sums + name("left")),
        b.barrier("global"),
    )

    def scan_with_barriers(group):
        first = [b.declare("i", work_item()), b.store("sums", [i], element("a", i))]
        arrays = [b.takes("a", "int", 1), b.takes("sums", "int", 1)]
        return b.project(
            b.parameter("n", 8),
            b.array("a", "int", name("n"), role="input"),
            b.array("sums", "int", b.same_as("a")),
            b.launch("scan", size("a"), name("a"), name("sums"), group=group),
            b.kernel("scan", arrays, *first, b.barrier("global"), scan),
        )

    def large_tiles():
        return solution("tiled-product").plug("constant_declare", "VALUE", 16)

    return {
        "barriers across groups": ("prefix-sum", scan_with_barriers(None), "race"),
        "one large group": ("prefix-sum", scan_with_barriers(size("a")), "launch-size"),
        "only the first tile": (
            "tiled-product",
            large_tiles().plug("loop_count", "TO", 1),
            "mismatch",
        ),
        "no barrier before the next tile": (
            "tiled-product",
            large_tiles().remove("barrier", place=1),
            "race",
        ),
        **{
            f"local ids in {lesson}": (lesson, in_one_group(lesson), "mismatch")
            for lesson in REFERENCES
        },
    }


def right_answers():
    """One for each lesson, which is not its solution."""
    i, k, me, row, col, step = map(name, "i k me row col step".split())
    first = work_item("get_group_id") * work_item("get_local_size")
    stop_if_spare = when(compare(i, ">=", size("b")), [b.stop()])
    add_partner = b.store("tile", [me], element("tile", me) + element("tile", me + step))
    partner = b.choice(compare(i, "<", step), 0, element("before", i - step))
    unguarded = b.change("sum", element("a_tile", name("y"), k) * element("b_tile", k, name("x")))
    halving = b.for_loop(
        "step",
        name("GROUP") // 2,
        compare(step, ">", 0),
        step // 2,
        when(compare(me, "<", step), [add_partner]),
        b.barrier(),
    )
    changes = {
        "first-kernel": lambda p: p.plug("array_set", "VALUE", element("b", i) + element("a", i)),
        "indices": lambda p: p.define("j", work_item("get_global_size") - (i + 1)),
        "guards": lambda p: p.replace("controls_if", b.store("b", [i], element("a", i) * 2)).insert(
            stop_if_spare, before="array_set"
        ),
        "two-dimensions": lambda p: p.plug("kernel_launch", "ITEMS", b.shape(size("a"), size("b"))),
        "work-groups": lambda p: p.define("first", first),
        "memory-spaces": lambda p: p.replace(
            "var_change", b.assign("sum", name("sum") + element("a", row, col))
        ),
        "barriers": lambda p: p.remove("barrier").insert(b.barrier("both"), "controls_if", place=1),
        "races-and-atomics": lambda p: p.replace(
            "atomic_change", b.atomic("sub", "counts", element("a", i), -1)
        ),
        "reduction": lambda p: p.replace("array_change", add_partner),
        "prefix-sum": lambda p: p.replace("controls_if", b.change("sum", partner)),
        "convolution": lambda p: p.define("j", i + 1 - k),
        "tiled-product": lambda p: p.replace("controls_if", unguarded, place=2),
        "divergence": lambda p: p.replace("loop_for", halving),
        "coalescing": lambda p: p.plug("kernel_launch", "ITEMS", b.same_as("a")),
        "layout": lambda p: p.plug("array_set", "VALUE", field(element("balls", i), "m") * 9.8),
        "events-and-queues": lambda p: p.replace("event_wait", host.wait_for("ready")),
        "host-code": lambda p: p.choose("buffer_write", "WAIT", "GO_ON"),
    }
    return {lesson: change(solution(lesson)) for lesson, change in changes.items()}
