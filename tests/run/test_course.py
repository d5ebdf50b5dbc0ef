"""The course's own lessons: each can be solved with its toolbox, and only by doing its task."""

import json
import re
from collections import Counter

import numpy as np
import pytest

from support.course import LESSONS, REFERENCES, answers_for_small_inputs, right_answers
from support.course import solution, wrong_answers
from support.edits import parsed
from support.grading import assert_verdicts, errors_of, marks, verdict
from support.product import blockcl, diagnostics_of, reply_of

pytestmark = pytest.mark.any_device

LANGUAGES = ["en", "pt-BR", "ja", "ru"]

# In the course's order.
WHY_THE_START_FAILS = {
    "first-kernel": "mismatch",
    "indices": "mismatch",
    "guards": "out-of-bounds",
    "two-dimensions": "mismatch",
    "work-groups": "mismatch",
    "memory-spaces": "over-budget",
    "barriers": "race",
    "races-and-atomics": "race",
    "reduction": "mismatch",
    "prefix-sum": "mismatch",
    "convolution": "mismatch",
    "tiled-product": "over-budget",
    "divergence": "divergence",
    "coalescing": "uncoalesced",
    "layout": "uncoalesced",
    "events-and-queues": "lesson-rule",
    "host-code": "lesson-rule",
}

each_lesson = pytest.mark.parametrize("lesson", WHY_THE_START_FAILS)


def text_of(lesson, language):
    return (LESSONS / lesson / f"{language}.md").read_text()


def test_the_binary_holds_every_lesson_in_order():
    reply = json.loads(blockcl("lessons", "--json").stdout)
    assert reply["diagnostics"] == []
    assert [lesson["id"] for lesson in reply["lessons"]] == list(WHY_THE_START_FAILS)
    assert {file.parent.name for file in LESSONS.glob("*/lesson.json")} == set(WHY_THE_START_FAILS)
    assert all(lesson["picture"] for lesson in reply["lessons"])


@each_lesson
def test_the_solution_passes_and_the_start_fails(lesson, tmp_path):
    cases = {
        "solution": ("passed", (LESSONS / lesson / "solution.xml").read_text()),
        "start": (WHY_THE_START_FAILS[lesson], (LESSONS / lesson / "start.xml").read_text()),
    }
    assert_verdicts(lesson, cases, tmp_path)


@pytest.mark.parametrize("lesson", WHY_THE_START_FAILS)
def test_the_solution_agrees_with_numpy(lesson, tmp_path):
    shapes, output, reference = REFERENCES[lesson]
    random = np.random.default_rng(1)
    limit = 4 if lesson == "races-and-atomics" else 100
    inputs = {name: random.integers(limit, size=shape) for name, shape in shapes.items()}
    flags = ["--out", f"{output}={tmp_path}/output.npy"]
    for name, values in inputs.items():
        np.save(tmp_path / f"{name}.npy", values)
        flags += ["--in", f"{name}={tmp_path}/{name}.npy"]
    reply = reply_of("run", LESSONS / lesson / "solution.xml", *flags)
    assert reply["ok"] and reply["diagnostics"] == [], reply
    assert reply["stdout"] or reply["pictures"]
    assert np.load(tmp_path / "output.npy").tolist() == reference(**inputs).tolist()


@each_lesson
def test_the_start_opens_without_a_problem(lesson):
    codes = [item["code"] for item in diagnostics_of(LESSONS / lesson / "start.xml")]
    warnings = {"guards": ["out-of-bounds"], "races-and-atomics": ["shared-write"]}
    assert codes == warnings.get(lesson, [])


@each_lesson
def test_the_toolbox_has_what_the_solution_adds(lesson):
    start, solved = (
        Counter(block.get("type") for block in parsed(LESSONS / lesson / file).iter("block"))
        for file in ("start.xml", "solution.xml")
    )
    toolbox = json.loads((LESSONS / lesson / "lesson.json").read_text())["toolbox"]
    assert set(solved - start) <= set(toolbox)


@each_lesson
def test_every_language_has_the_same_steps_hints_and_code(lesson):
    def outline(text):
        return {
            "titles": len(re.findall("^# ", text, re.M)),
            "steps": re.findall(r"^\d+\. ", text, re.M),
            "hints": len(re.findall(r"^## \?$", text, re.M)),
            "code": set(re.findall("`(.+?)`", text)),
        }

    english, *others = (outline(text_of(lesson, language)) for language in LANGUAGES)
    assert english["titles"] == 1 and english["hints"] in (2, 3)
    assert others == [english] * len(others)


@each_lesson
def test_buttons_and_tabs_have_the_names_that_the_page_gives_them(lesson):
    bold = set(re.findall(r"\*\*(.+?)\*\*", text_of(lesson, "en")))
    for language in LANGUAGES[1:]:
        page = json.loads((LESSONS.parent / f"locales/page.{language}.json").read_text())
        # The page's own labels are those that start with a capital; the rest are new terms.
        labels = {page[label] for label in bold if label[0].isupper() and label != "Goal:"}
        assert labels <= set(re.findall(r"\*\*(.+?)\*\*", text_of(lesson, language)))


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_course_ends_with_further_reading(language):
    reading = json.loads(blockcl("lessons", "--json", "--lang", language).stdout)["reading"]
    assert reading == (LESSONS / f"reading.{language}.md").read_text()
    assert len(re.findall("^- ", reading, re.M)) == 6 and "khronos.org" in reading


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_last_lesson_has_a_table_of_cudas_terms(language):
    table = "\n".join(re.findall(r"^\|.*", text_of("host-code", language), re.M))
    assert all(term in table for term in ["CUDA", "threadIdx", "__syncthreads", "__global__"])


WRONG_ANSWERS = wrong_answers()


@pytest.mark.parametrize("mistake", WRONG_ANSWERS)
def test_a_typical_mistake_fails(mistake, tmp_path):
    lesson, answer, reason = WRONG_ANSWERS[mistake]
    assert_verdicts(lesson, {mistake: (reason, answer)}, tmp_path)


SMALL_ANSWERS = answers_for_small_inputs()


@pytest.mark.sample(3)
@pytest.mark.parametrize("mistake", SMALL_ANSWERS)
def test_an_answer_for_one_group_or_tile_fails(mistake, tmp_path):
    lesson, answer, reason = SMALL_ANSWERS[mistake]
    result = marks(lesson, {mistake: answer}, tmp_path)[mistake]
    assert not result["passed"] and errors_of(result)[0]["code"] == reason, result


@pytest.mark.parametrize("lesson", ["barriers", "reduction", "tiled-product", "divergence"])
def test_no_barrier_of_a_solution_can_be_left_out(lesson, tmp_path):
    count = str(solution(lesson)).count('type="barrier"')
    answers = {place: solution(lesson).remove("barrier", place) for place in range(count)}
    results = marks(lesson, answers, tmp_path)
    assert count > 0 and all("race" in verdict(each) for each in results.values()), results


@each_lesson
def test_run_stops_only_at_the_faults_that_the_lessons_are_about(lesson):
    fault = {"guards": "out-of-bounds", "barriers": "race", "races-and-atomics": "race"}.get(lesson)
    start = LESSONS / lesson / "start.xml"
    reply = reply_of("run", start)
    assert {error["code"] for error in errors_of(reply)} == ({fault} if fault else set())
    # With no checks, a bad index may crash.
    if fault == "race":
        bare = reply_of("run", start, "--unchecked")
        assert bare["ok"] and bare["stdout"], bare
        assert "**Run without checks**" in text_of(lesson, "en")


def test_every_lesson_has_a_typical_mistake():
    assert {lesson for lesson, *_ in WRONG_ANSWERS.values()} == set(WHY_THE_START_FAILS)


@each_lesson
def test_another_right_answer_passes(lesson, tmp_path):
    assert_verdicts(lesson, {"right": ("passed", right_answers()[lesson])}, tmp_path)
