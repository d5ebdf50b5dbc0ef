"""Marking a class, from the command line and through the server."""

import csv
import json
import os
import pty
import signal
import subprocess

import pytest

from support import blocks as b
from support.grading import double, doubling, for_each, i, verdict, write_lesson
from support.product import blockcl
from support.server import BLOCKCL, serving

RIGHT = doubling(double())
ENDLESS = doubling(for_each(b.loop(b.compare(i, ">=", 0), b.store("b", [i], 1))))


@pytest.fixture
def lesson(tmp_path):
    return write_lesson(tmp_path / "lessons/twice", rounds=1)


def hand_in(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def test_each_bad_submission_costs_only_its_own_mark(lesson, tmp_path):
    folder = tmp_path / "class"
    hand_in(
        folder,
        {
            "1 endless.xml": ENDLESS,
            "2 cut.xml": RIGHT[:200],
            "3 empty.xml": "",
            "4 aborts.xml": doubling(b.require(False, "No.")),
            "10 ana/right.XML": RIGHT,
            "10 ana/._right.XML": "\0",
            "notes.txt": "",
        },
    )
    (folder / "5 link.xml").symlink_to(lesson / "solution.xml")
    (folder / "circle").symlink_to(folder)
    os.mkfifo(folder / "6 pipe.xml")
    done = blockcl("grade", lesson, "class", "gone.xml", "--json", "--timeout", 12, cwd=tmp_path)
    reply = json.loads(done.stdout)
    assert [(result["file"], verdict(result)) for result in reply["results"]] == [
        ("class/1 endless.xml", "check-incomplete timeout"),
        ("class/2 cut.xml", "bad-xml"),
        ("class/3 empty.xml", "bad-xml"),
        ("class/4 aborts.xml", "check-incomplete requirement"),
        ("class/5 link.xml", "read-failed"),
        ("class/6 pipe.xml", "read-failed"),
        ("class/10 ana/right.XML", "passed"),
        ("gone.xml", "read-failed"),
    ]
    assert (done.returncode, reply["ok"], reply["lesson"]) == (1, False, "twice")
    assert {result["seed"] for result in reply["results"]} == {reply["seed"]}


def test_the_table_keeps_text_as_text(tmp_path):
    rule = {"blocks": ["text_print"], "message": {"en": '=1+1, "so"\n;\t@SUM(1)'}}
    lesson = write_lesson(tmp_path / "twice", forbid=[rule], rounds=1)
    names = ["=A1.xml", "+1.xml", "-1.xml", "@a.xml", "\t=1.xml", "＝1.xml"]
    hand_in(tmp_path, {**dict.fromkeys(names, doubling(b.show(1))), "Жуков, 山田.xml": RIGHT})
    flags = ["--csv", "marks.csv", "--seed", 7, "--"]
    done = blockcl("grade", lesson, *flags, *names, "Жуков, 山田.xml", cwd=tmp_path)
    assert done.stdout.endswith("pass  Жуков, 山田.xml\n1 of 7 passed. The seed was 7.\n")
    with open(tmp_path / "marks.csv", encoding="utf-8-sig", newline="") as file:
        head, *failed, passed = csv.reader(file)
    assert head == ["file", "passed", "message", "seed"]
    message = "'=1+1, \"so\" ;' @SUM(1)"
    assert failed == [["'" + name.replace("\t", " "), "false", message, "7"] for name in names]
    assert passed[:2] == ["Жуков, 山田.xml", "true"]


def test_a_terminal_shows_progress_and_a_stop_keeps_the_marks_so_far(lesson, tmp_path):
    hand_in(tmp_path / "class", {"a.xml": RIGHT, "b.xml": ENDLESS})
    screen, terminal = pty.openpty()
    command = [BLOCKCL, "grade", lesson, "class", "--csv", "marks.csv"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=terminal, stderr=terminal) as process:
        os.close(terminal)
        shown = b""
        while b"[" + b"#" * 15 + b"." * 15 + b"] 1/2" not in shown:
            shown += os.read(screen, 4096)
        process.send_signal(signal.SIGINT)
    os.close(screen)
    assert process.returncode == 1 and b"] 0/2" in shown
    rows = (tmp_path / "marks.csv").read_text().splitlines()
    assert [row.split(",")[:2] for row in rows[1:]] == [['"class/a.xml"', "true"]]


@pytest.mark.parametrize(
    "arguments, words",
    [
        ([], "Name a lesson"),
        (["guards"], "Name a lesson"),
        (["gaurds", "a.xml"], "“gaurds” is neither a lesson"),
        (["guards", "."], "no .xml files"),
        (["guards", "a.xml", "--seed", "-1"], "--seed needs"),
        (["guards", "a.xml", "--seed", 2**32], "--seed needs"),
        (["guards", "a.xml", "--lang", "de"], "--lang takes"),
        (["guards", "--csv", "a.xml", "b.xml"], "would overwrite the project a.xml"),
        (["guards", "a.xml", "--lessons", "gone"], "gone: This folder cannot be read"),
    ],
)
def test_wrong_usage(arguments, words, tmp_path):
    done = blockcl("grade", *arguments, cwd=tmp_path)
    assert done.returncode == 2 and words in done.stderr, done.stderr


def test_a_machine_without_a_compiler_fails_no_one(lesson, tmp_path):
    flags = ["--json", "--csv", tmp_path / "marks.csv"]
    done = blockcl("grade", lesson, lesson / "start.xml", *flags, env={"CXX": "/nowhere"})
    reply = json.loads(done.stdout)
    assert (done.returncode, reply["results"]) == (3, [])
    assert [item["code"] for item in reply["diagnostics"]] == ["no-compiler"]
    assert not (tmp_path / "marks.csv").exists()


def test_the_routes(lesson, tmp_path):
    def grade(query, xml, **headers):
        lines = server.request("POST", f"/api/grade?{query}", xml, **headers).readlines()
        return json.loads(lines[-1])

    with serving(tmp_path, "--no-open", "--lessons", lesson.parent, "--jobs", 1) as server:
        listed = blockcl("lessons", "--json", "--lang", "ja", "--lessons", lesson.parent).stdout
        assert server.json("GET", "/api/lessons?lang=ja") == json.loads(listed)

        # The one job is free again only if leaving stops the grading.
        endless = server.request("POST", "/api/grade?lesson=twice", ENDLESS)
        waiting = server.request("POST", "/api/grade?lesson=twice", RIGHT)
        assert json.loads(waiting.readline()) == {"event": "queue", "place": 1}
        endless.close()
        passed = json.loads(waiting.readlines()[-1])
        assert set(passed) == {"passed", "message", "diagnostics", "seed"} and passed["passed"]

        failed = grade("lesson=twice&seed=5", doubling(), Accept_Language="ru")
        assert (verdict(failed), failed["seed"], failed["mismatch"]["index"]) == (
            "mismatch",
            5,
            [0],
        )
        assert failed["message"].startswith("При n = ")
        assert verdict(grade("lesson=twice", "")) == "bad-xml"
        for query, status in [("", 404), ("lesson=../lessons/twice", 404), ("seed=x", 400)]:
            assert server.request("POST", f"/api/grade?{query}", RIGHT).status == status

        (lesson / "lesson.json").write_text("{")
        broken = grade("lesson=twice", RIGHT)
        assert (verdict(broken), broken["graded"]) == ("bad-lesson", False)


@pytest.mark.parametrize("names", [["clas"], ["class", "clas"], ["gone.xml"], ["class/a.xml/"]])
def test_a_mistyped_name_leaves_the_old_marks(names, lesson, tmp_path):
    hand_in(tmp_path, {"class/a.xml": RIGHT, "marks.csv": "old marks"})
    done = blockcl("grade", lesson, *names, "--csv", "marks.csv", cwd=tmp_path)
    assert done.returncode == 1 and names[-1] in done.stderr and done.stdout == ""
    assert (tmp_path / "marks.csv").read_text() == "old marks"
