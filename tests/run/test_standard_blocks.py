"""Blockly's standard blocks print what Blockly prints, or are refused."""

import os
import xml.etree.ElementTree as ElementTree
from pathlib import Path

import pytest

from support import blocks as b
from support import standard as s
from support.blocks import here
from support.product import ROOT, execute, output_of, reply_of

CORPUS = (
    sorted(Path(os.environ["BLOCKCL_CORPUS"]).glob("*.xml"))
    if os.environ.get("BLOCKCL_CORPUS")
    else []
)
UNSUPPORTED = {"math_on_list", "lists_indexOf"}


@pytest.mark.parametrize("name", s.PROGRAMS)
@pytest.mark.sample(4)
def test_output_equals_that_of_blocklys_generator(name):
    reference = execute(
        ["node", "--import", "tsx", "tests/support/blockly_prints.ts"], s.PROGRAMS[name], cwd=ROOT
    )
    assert reference.returncode == 0 and reference.stdout, reference.stderr
    assert output_of(s.PROGRAMS[name]) == reference.stdout


def without_unsupported_prints(path):
    """Returns the project with those prints disabled, and how many there were."""
    root = ElementTree.parse(path).getroot()
    disabled = 0
    for block in root.iterfind(".//{*}block[@type='text_print']"):
        if {inner.get("type") for inner in block.iterfind("{*}value//{*}block")} & UNSUPPORTED:
            block.set("disabled", "true")
            disabled += 1
    return ElementTree.tostring(root), disabled


@pytest.mark.skipif(not CORPUS, reason="BLOCKCL_CORPUS names no folder of Blockly programs")
@pytest.mark.parametrize("path", CORPUS or [None], ids=lambda path: path and path.stem)
def test_public_programs(path):
    errors = [
        item for item in reply_of("check", path)["diagnostics"] if item["severity"] == "error"
    ]
    assert all(any(f"“{kind}”" in item["message"] for kind in UNSUPPORTED) for item in errors)

    xml, gap = without_unsupported_prints(path)
    reply = reply_of("run", xml)
    assert (reply["status"], reply["build_log"]["host"], len(errors)) == (0, "", gap)
    printed = reply["stdout"].splitlines()
    expected = path.with_suffix(".expected").read_text().splitlines()
    assert any(
        printed == expected[:start] + expected[start + gap :] for start in range(len(expected))
    )


REFUSED = [
    ("unset-variable", b.show(here(s.get("x")))),
    ("unset-variable", b.when(True, [s.put("x", 1)]), b.show(here(s.get("x")))),
    (
        "unset-variable",
        s.do("f"),
        b.show(here(s.get("x"))),
        s.procedure("f", "", s.leave_if(True), s.put("x", 1)),
    ),
    (
        "unset-variable",
        s.do("f"),
        s.put("x", 1),
        s.do("f"),
        s.procedure("f", "", b.show(here(s.get("x")))),
    ),
    ("duplicate-name", s.do("F"), s.procedure("f", ""), here(s.procedure("F", ""))),
    (
        "evaluation-order",
        s.put("l", s.items(1)),
        b.show(here(b.join(s.get("l"), "|", s.call("f")))),
        s.procedure("f", "", s.edit(s.get("l"), "INSERT", "LAST", 2), result=0),
    ),
    ("type-mismatch", s.put("x", 1), s.put("x", here("one"))),
    ("type-mismatch", b.show(s.items(1, here("two")))),
    ("type-mismatch", s.put("x", 1), b.when(here(s.get("x")), [])),
    (
        "evaluation-order",
        s.put("x", 1),
        b.show(here(s.get("x") + s.call("f"))),
        s.procedure("f", "", s.put("x", 5), result=1),
    ),
    ("wrong-place", s.put("x", "text"), b.parallel("i", 1, b.printf("%s", here(s.get("x"))))),
    ("out-of-bounds", here(b.show(s.item(s.items(1), "FROM_START", 2)))),
]


@pytest.mark.parametrize("case", REFUSED, ids=lambda case: case[0])
def test_what_would_differ_is_refused_on_its_block(case):
    reply = reply_of("run", b.project(*case[1:]))
    assert (reply["status"], reply["stdout"]) == (1, "")
    errors = [item for item in reply["diagnostics"] if item["severity"] == "error"]
    assert [(item["code"], item["block"]) for item in errors] == [(case[0], "here")]


def test_an_id_wins_over_a_name():
    xml = b.project(s.put("real", 1), b.show(s.get(("stale", "v"))))
    table = '<variables><variable id="v">real</variable></variables>'
    assert output_of(xml.replace(">", ">" + table, 1)) == "1\n"


def test_untyped_numbers_reach_a_parallel_loop():
    xml = b.project(
        s.put("scale", 2.5),
        b.array("a", "double", 3),
        b.parallel(
            "i", 3, b.store("a", [b.name("i")], s.call("twice", "x", s.get("scale") * b.name("i")))
        ),
        b.show(b.name("a")),
        s.procedure("twice", "x", result=s.get("x") * 2),
    )
    assert output_of(xml) == "0 5 10\n"
