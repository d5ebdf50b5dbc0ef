"""A wrong element in a graded answer marks what wrote it, and its round can be traced."""

import json
import shlex

import pytest

from support import blocks as b
from support import host, patterns
from support.blocks import compare, element, here, name, size, when, work_item
from support.grading import by_kernel, double, doubling, errors_of, for_each, i, marks, n
from support.grading import write_lesson
from support.product import blockcl
from support.server import serving
from support.values import field, has, lanes, put, raw, record, vector

TWICE = b.store("b", [i], element("a", i) * 2)


def scratch():
    return b.array("t", "int", b.same_as("a"))


def spoil(array, item=5, index=5):
    """Of a launch, only this work-item stores a wrong value."""
    return for_each(when(compare(i, "==", item), [here(b.store(array, [index], -1))]))


def by_item(item, launch):
    return f"Work-item {item} wrote it last, in launch {launch}."


def mismatch_of(lesson, answer, folder):
    result = marks(lesson, {"": answer}, folder)[""]
    (error,) = errors_of(result)
    assert error["code"] == "mismatch" and result["message"].endswith(error["message"]), result
    return result["mismatch"], error


AFTER_A_BARRIER = doubling(
    b.launch("k", size("b"), name("a"), name("b"), group=4, fit="AT_LEAST"),
    b.kernel(
        "k",
        [b.takes("x", "int", 1), b.takes("y", "int", 1)],
        b.declare("i", work_item()),
        when(compare(i, "<", size("y")), [b.store("y", [i], element("x", i) * 2)]),
        b.barrier("global"),
        when(compare(i, "==", 4), [here(b.store("y", [7], -1))]),
    ),
)
WHOLE, PART = host.buffer("whole", "int", n + 64), host.sub_buffer("part", n, "whole", 64)

# An answer, the first wrong element, what is said of it, and the place that the trace calls it.
CASES = {
    "a later store of the same value": (
        doubling(double(), for_each(b.store("b", [i], -1)), spoil("b", 3, 0)),
        *(0, by_item(3, 3), "b[0]"),
    ),
    "later launches that leave it alone": (
        doubling(double(), spoil("b"), for_each(when(compare(i, "!=", 5), [TWICE]))),
        *(5, by_item(5, 2), "b[5]"),
    ),
    "another work-item after a barrier": (AFTER_A_BARRIER, 7, by_item(4, 1), "y[7]"),
    "an atomic": (
        doubling(double(), for_each(when(compare(i, "==", 2), [here(b.atomic("add", "b", 6, 1))]))),
        *(6, by_item(2, 2), "b[6]"),
    ),
    "a swap": (
        doubling(scratch(), double(target="t"), spoil("t"), double(), b.swap("t", "b")),
        *(5, by_item(5, 2), "t[5]"),
    ),
    "a region of a buffer, written through a sub-buffer": (
        doubling(
            *(WHOLE, PART, double(target="part"), spoil("part")),
            host.copy_region(n, "whole", 64, "b", 0),
        ),
        *(5, by_item(5, 2), "part[5]"),
    ),
    "a read that comes too early": (
        doubling(host.buffer("t", "int", n), here(host.read("t", "b")), double(target="t")),
        *(0, "It was copied from an element that nothing had written.", None),
    ),
    "a pattern": (doubling(double(), here(patterns.scan("b", "a"))), *(0, "wrote it last.", None)),
    "raw text": (
        doubling(
            double(),
            here(b.launch("k", 1, name("b"))),
            b.kernel("k", [b.takes("y", "int", 1)], raw("y[3] = -1;")),
        ),
        *(3, "Launch 2 wrote it last.", None),
    ),
    "the host": (
        doubling(double(), here(b.store("b", [4], -1)), b.store("b", [5], -1)),
        *(4, "The host wrote it last.", None),
    ),
    "the host, in a mapped buffer": (
        doubling(
            *(host.buffer("t", "int", n), double(target="t")),
            *(host.mapping("t", here(b.store("t", [4], -1))), host.read("t", "b")),
        ),
        *(4, "The host wrote it last.", None),
    ),
    "a fill": (
        doubling(host.buffer("t", "int", n), here(host.fill("t", -1)), host.read("t", "b")),
        *(0, "The host wrote it last.", None),
    ),
}


@pytest.fixture
def lesson(tmp_path):
    toolbox = ["pattern_scan", "buffer_copy_region", "raw_statement"]
    return write_lesson(tmp_path / "lessons/twice", top={"toolbox": toolbox}, host_work=True)


@pytest.mark.parametrize("case", CASES)
def test_the_mark_is_on_the_last_writer(case, lesson, tmp_path):
    answer, index, sentence, place = CASES[case]
    mismatch, error = mismatch_of(lesson, answer, tmp_path)
    assert mismatch["index"] == [index] and error["block"] == "here", error
    assert error["message"].endswith(sentence)
    assert error.get("trace", {}).get("place") == place


def test_an_element_that_nothing_wrote_marks_its_array(lesson, tmp_path):
    answer = b.project(
        b.parameter("n", 8),
        b.array("a", "int", n, role="input"),
        here(b.array("b", "int", n)),
        for_each(when(compare(i, "!=", 6), [TWICE])),
    )
    mismatch, error = mismatch_of(lesson, answer, tmp_path)
    assert (mismatch["index"], error["block"]) == ([6], "here")
    assert error["message"].endswith("Nothing wrote it.") and "trace" not in error


def test_stores_to_other_fields_and_lanes_do_not_count(tmp_path):
    row, column = name("row"), name("column")
    at = field(element("balls", row, column), "at")

    def moving(by):
        balls = b.array("balls", "Ball", b.shape(3, 5), role="input")
        balls.fields["LAYOUT"] = "soa"
        return b.project(
            balls,
            b.parallel(
                "row column",
                b.same_as("balls"),
                here(put(lanes(at, "zy"), "=", vector("float2", 1, by))),
                put(lanes(at, "x"), "=", 2),
                put(field(element("balls", row, column), "id"), "=", 3),
            ),
            record("Ball", has("id", "int"), has("at", "float3")),
        )

    lesson = write_lesson(
        tmp_path / "move", moving(0), parameters={}, inputs={"balls": {}}, outputs={"balls": {}}
    )
    wrong = moving(b.choice(compare(row * 10 + column, "==", 24), 1, 0))
    mismatch, error = mismatch_of(lesson, wrong, tmp_path)
    assert (mismatch["index"], mismatch["part"], error["block"]) == ([2, 4], ".at.y", "here")
    assert error["message"].endswith(by_item("(4, 2)", 1))
    assert (error["trace"]["item"], error["trace"]["place"]) == ([4, 2], "balls[2, 4].at.zy")


# It is right in the first round, whose lists are the shortest.
RIGHT_WHILE_SHORT = by_kernel(
    here(b.store("b", [i], element("a", i) * b.choice(compare(i, "==", 20), 3, 2)))
)


def test_the_command_in_the_note_traces_the_round_that_failed(lesson, tmp_path):
    file = tmp_path / "an answer.xml"
    file.write_text(RIGHT_WHILE_SHORT)
    flags = ["grade", "twice", file, "--lessons", lesson.parent, "--seed", 7]
    (result,) = json.loads(blockcl(*flags, "--json").stdout)["results"]
    graded = errors_of(result)[0]["trace"]["graded"]
    assert graded["round"] > 1 and (graded["lesson"], graded["seed"]) == ("twice", 7)

    command = blockcl(*flags).stderr.partition("run blockcl ")[2]
    reply = json.loads(blockcl(*shlex.split(command), "--json").stdout)
    assert reply["ok"] and (reply["trace"]["launch"], reply["trace"]["item"]) == (1, [20]), reply
    assert reply["steps"][-1] == {
        "block": "here",
        "name": "b[20]",
        "value": int(result["mismatch"]["got"]),
    }


def test_a_finding_is_traced_in_its_round_and_stays_in_it(lesson, tmp_path):
    past = b.store("b", [b.choice(compare(i, "==", 20), size("b"), i)], element("a", i) * 2)
    (error,) = errors_of(marks(lesson, {"": by_kernel(past)}, tmp_path)[""])
    trace = error["trace"]
    assert (error["code"], trace["launch"], trace["item"]) == ("out-of-bounds", 1, [20])
    graded = trace["graded"]
    flags = ["--lesson", lesson, "--seed", graded["seed"], "--round", graded["round"], "--json"]
    reply = json.loads(blockcl("trace", tmp_path / "answer0.xml", "--item", 20, *flags).stdout)
    assert graded["round"] > 1 and errors_of(reply) == [error]


def test_the_route_traces_a_round(lesson, tmp_path):
    def post(path):
        return json.loads(server.request("POST", path, RIGHT_WHILE_SHORT).readlines()[-1])

    with serving(tmp_path, "--no-open", "--lessons", lesson.parent) as server:
        result = post("/api/grade?lesson=twice")
        graded = errors_of(result)[0]["trace"]["graded"]
        query = "&".join(f"{key}={value}" for key, value in graded.items())
        reply = post(f"/api/trace?{query}&launch=1&item=20")
        assert reply["steps"][-1]["value"] == int(result["mismatch"]["got"])
        (error,) = post("/api/trace?lesson=twice&round=4")["diagnostics"]
        assert error["message"] == "The lesson's rounds go from 1 to 3."
        assert server.request("POST", "/api/trace?lesson=none", "").status == 404


@pytest.mark.parametrize(
    "flags", ["--round 1", "--lesson none", "--lesson guards --round 0", "--lesson guards --seed x"]
)
def test_a_round_that_does_not_exist_is_wrong_usage(flags, tmp_path):
    (tmp_path / "answer.xml").write_text(RIGHT_WHILE_SHORT)
    assert blockcl("trace", tmp_path / "answer.xml", *flags.split()).returncode == 2
