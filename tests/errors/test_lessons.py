"""Teachers' lessons as plain files, and what is said of faulty ones."""

import json
import os

import pytest

from support import blocks as b
from support.grading import doubling, for_each, i, write_lesson
from support.product import blockcl

pytestmark = pytest.mark.sanitized


def listing(folder, *flags):
    done = blockcl("lessons", "--json", "--lessons", folder, *flags)
    reply = json.loads(done.stdout)
    assert done.returncode == (not reply["ok"])
    return {**reply, "lessons": {lesson["id"]: lesson for lesson in reply["lessons"]}}


def faults_in(folder):
    """The file and the message, for each lesson that is left out."""
    reply = listing(folder)
    faults = {}
    for item in reply["diagnostics"]:
        path, message = item["message"].removeprefix(f"{folder}/").split(": ", 1)
        lesson, file = path.split("/")
        assert item["code"] == "bad-lesson" and lesson not in {*reply["lessons"], *faults}
        faults[lesson] = file, message
    assert "guards" in reply["lessons"]
    return faults


def test_lessons_join_the_course_in_their_order(tmp_path):
    write_lesson(tmp_path / "early", top={"order": 15, "toolbox": ["var_get"]})
    write_lesson(tmp_path / "guards")
    (tmp_path / "handed-in").mkdir()
    (tmp_path / "reading.en.md").write_text("Read on.")
    reply = listing(tmp_path)
    ids = list(reply["lessons"])
    assert reply["ok"] and ids[:3] == ["first-kernel", "early", "indices"]
    assert (ids[-1], reply["lessons"]["guards"]["title"]) == ("guards", "Twice")
    assert reply["lessons"]["early"] == {
        "id": "early",
        "title": "Twice",
        "text": (tmp_path / "early/en.md").read_text(),
        "toolbox": ["var_get"],
        "picture": None,
        "start": (tmp_path / "early/start.xml").read_text(),
        "solution": (tmp_path / "early/solution.xml").read_text(),
    }
    assert reply["reading"] == "Read on."


def test_one_language_stands_in_for_the_others(tmp_path):
    (write_lesson(tmp_path / "both") / "ru.md").write_text("# Вдвое")
    (write_lesson(tmp_path / "one") / "en.md").unlink()
    (tmp_path / "one/ru.md").write_text("# Вдвое")
    for language, titles in [("ru", ["Вдвое", "Вдвое"]), ("ja", ["Twice", "Вдвое"])]:
        lessons = listing(tmp_path, "--lang", language)["lessons"]
        assert [lessons["both"]["title"], lessons["one"]["title"]] == titles


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_from_windows_read_the_same(tmp_path, encoding):
    (write_lesson(tmp_path / "twice") / "en.md").write_text("# Dobro é 2×  \n\nText.\n")
    before = listing(tmp_path)
    for file in (tmp_path / "twice").iterdir():
        file.write_bytes(file.read_text().replace("\n", "\r\n").encode(encoding))
    assert listing(tmp_path) == before and before["lessons"]["twice"]["title"] == "Dobro é 2×"


def test_a_lessons_projects_may_declare_their_encoding(tmp_path):
    for path in write_lesson(tmp_path / "twice").glob("*.xml"):
        xml = '<?xml version="1.0" encoding="KOI8-R"?><!-- Вдвое -->' + path.read_text()
        path.write_bytes(xml.encode("koi8-r"))
    lesson = listing(tmp_path)["lessons"]["twice"]
    assert "Вдвое" in lesson["start"] and "Вдвое" in lesson["solution"]


BAD_SCHEMES = [
    ({"top": {"format": 2, "new": 1}}, "“format” must be 1"),
    ({"top": {"order": "first"}}, "“order” must be a number"),
    ({"top": {"toolbox": "all"}}, "“toolbox” must be a list"),
    ({"top": {"toolbox": ["var_gte"]}}, "no type of block “var_gte”"),
    ({"top": {"grade": None}}, "“grade” must be an object"),
    ({"round": 2}, "no key “grade.round”"),
    ({"rounds": 11}, "“grade.rounds” must be a whole number from 1 to 10"),
    ({"tolerance": -1}, "“grade.tolerance” must be"),
    ({"host_work": "yes"}, "“grade.host_work” must be true or false"),
    ({"avoid": ["races"]}, "“grade.avoid[0]” must be"),
    ({"outputs": {}}, "“grade.outputs” must be"),
    ({"outputs": ["b"]}, "“grade.outputs” must be an object"),
    ({"outputs": {"c": {}}}, "no array “c”"),
    ({"outputs": {"n": {}}}, "no array “n”"),
    ({"outputs": {"b": {"start": 0}}}, "“grade.outputs.b.start” must be"),
    ({"outputs": {"a": {"start": "zeros"}}}, "is an input too"),
    ({"parameters": {"m": [1, 2]}}, "no parameter “m”"),
    ({"parameters": {"n": 5}}, "“grade.parameters.n” must be a range"),
    ({"parameters": {"n": [9, 1]}}, "lowest first"),
    ({"parameters": {"n": [1, 1e300]}}, "must be a range"),
    ({"parameters": {"n": [1, 2.5]}}, "“n” is an int, so it cannot take"),
    ({"parameters": {"n": {"among": []}}}, "one or more numbers"),
    ({"parameters": {"n": {"range": [5, 7], "multiple_of": 4}}}, "holds one of the multiples"),
    ({"inputs": {"a": {"range": [0.2, 0.8]}}}, "“a” is a list of int, so it cannot take"),
    ({"inputs": {"a": {"shape": ["m"]}}}, "“grade.inputs.a.shape” must be"),
    ({"inputs": {"a": {"shape": [2, 2]}}}, "as many dimensions"),
    ({"require": [{}]}, "“grade.require[0].blocks” must be"),
    ({"require": [{"blocks": ["barier*"]}]}, "no type of block “barier*”"),
    ({"require": [{"blocks": ["barrier"], "fields": {"X": "1"}}]}, "has no field “X”"),
    ({"forbid": [{"blocks": ["barrier"], "at_least": 1}]}, "no key “grade.forbid[0].at_least”"),
    ({"forbid": [{"blocks": ["barrier"], "message": "No."}]}, "message” must be an object"),
    ({"budget": {"reads": 0}}, "“grade.budget.reads” must be a number above 0"),
    ({"budget": {"reads": {"at_most": 1, "per": "c"}}}, "the name of an input or output"),
]


def test_each_fault_in_lesson_json_is_named(tmp_path):
    for number, (changes, _) in enumerate(BAD_SCHEMES):
        write_lesson(tmp_path / str(number), **changes)
    faults = faults_in(tmp_path)
    for number, (_, words) in enumerate(BAD_SCHEMES):
        file, message = faults[str(number)]
        assert file == "lesson.json" and words in message


BAD_FILES = [
    ("lesson.json", None, "cannot be read: No such file"),
    ("lesson.json", b'{\n"format": 1,\n}', "Line 3 is not valid JSON"),
    ("lesson.json", b'{"format": 1, "format": 1}', "duplicate"),
    ("lesson.json", b"[]", "“format” must be"),
    ("en.md", b"No title", "needs a title"),
    ("en.md", "# Вдвое".encode("cp1251"), "Save it as UTF-8"),
    ("picture.svg", b" " * (4 * 2**20 + 1), "at most 4 MB"),
    ("start.xml", b"<xml>", "XML"),
    ("solution.xml", None, "cannot be read"),
    ("solution.xml", doubling(b.show(b.name("x"))).encode(), "fails its own lesson"),
    ("solution.xml", doubling(b.store("b", [0], 1)).encode(), "the host works on"),
]


def test_each_faulty_file_is_named(tmp_path):
    for number, (file, contents, _) in enumerate(BAD_FILES):
        path = write_lesson(tmp_path / str(number)) / file
        path.unlink() if contents is None else path.write_bytes(contents)
    (write_lesson(tmp_path / "silent") / "en.md").unlink()
    os.mkfifo(write_lesson(tmp_path / "pipe") / "ja.md")
    write_lesson(tmp_path / "my lesson")
    write_lesson(tmp_path / "constant", constants={"GROUP": 8})
    faults = faults_in(tmp_path)
    for number, (file, _, words) in enumerate(BAD_FILES):
        assert faults[str(number)][0] == file and words in faults[str(number)][1]
    assert "no text" in faults["silent"][1] and "needs a name of" in faults["my lesson"][1]
    assert "needs the constant “GROUP”" in faults["constant"][1]
    assert "pipe" not in listing(tmp_path, "--lang", "ja")["lessons"]
    assert "This is one lesson" in listing(tmp_path / "pipe")["diagnostics"][0]["message"]


@pytest.mark.parametrize(
    "solution, changes, words",
    [
        (doubling(for_each(b.store("b", [i + 1], 1))), {}, "the length of “b” is"),
        (doubling(), {}, "leaves all of “b” poisoned"),
        (None, {"budget": {"reads": 0.5}}, "lesson allows"),
        (None, {"parameters": {"n": [9**9] * 2}}, "16 MB"),
    ],
    ids=["a finding", "no result", "its own budget", "too large"],
)
def test_a_solution_that_fails_when_run_marks_no_one(tmp_path, solution, changes, words):
    lesson = write_lesson(tmp_path / "twice", solution, **changes)
    done = blockcl("grade", lesson, lesson / "solution.xml", "--json")
    reply = json.loads(done.stdout)
    [fault] = reply["diagnostics"]
    assert (done.returncode, reply["results"], fault["code"]) == (1, [], "bad-lesson")
    assert "solution.xml: " in fault["message"] and words in fault["message"]
