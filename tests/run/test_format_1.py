"""A project or a lesson that was saved in format 1 must work in every later version."""

import hashlib

from support.grading import assert_verdicts
from support.product import ROOT, output_of, reply_of

FIXTURE = ROOT / "tests" / "fixtures" / "project_format_1.xml"
LESSON = FIXTURE.with_name("lesson_format_1")


def marked(version):
    mark = f'<block type="project_format"><field name="VERSION">{version}</field></block>'
    return FIXTURE.read_text().replace("</xml>", mark + "</xml>")


def test_the_frozen_project_runs():
    assert hashlib.sha256(FIXTURE.read_bytes()).hexdigest()[:16] == "9df0598be4241c71"
    expected = "{id: 2, at: (4, 0.5)}\nsquares = 0 1 4\nthree\n2 é\n7\n"
    assert output_of(FIXTURE) == output_of(marked(1)) == expected


def test_a_newer_format_is_refused_by_its_number():
    (found,) = reply_of("check", marked(2).replace("text_print", "print_anew"))["diagnostics"]
    assert found["code"] == "newer-format" and "in format 2" in found["message"]


def test_the_frozen_lesson_grades(tmp_path):
    """It has every key of the format."""
    contents = b"".join(file.read_bytes() for file in sorted(LESSON.iterdir()))
    assert hashlib.sha256(contents).hexdigest()[:16] == "816e15a7d7aab712"
    cases = {
        "solution": ("passed", (LESSON / "solution.xml").read_text()),
        "start": ("mismatch", (LESSON / "start.xml").read_text()),
    }
    assert_verdicts(LESSON, cases, tmp_path)
