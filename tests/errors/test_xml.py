"""Projects as people and editors save them, and files that are not projects."""

import re

import pytest

from support import blocks as b
from support.product import generate, reply_of

CLEAN = b.project(b.declare("média", 2), b.show(b.join("é <&> ", b.name("média"))))
DECLARED = '<?xml version="1.0" encoding="{}"?>\n' + CLEAN

SAME_PROJECT = {
    "byte-order mark": b"\xef\xbb\xbf" + CLEAN.encode(),
    "UTF-16": DECLARED.format("UTF-16").encode("utf-16"),
    "UTF-16 big-endian, no mark": CLEAN.encode("utf-16-be"),
    "Latin-1, declared": DECLARED.format("ISO-8859-1").encode("latin-1"),
    "Latin-1, undeclared": CLEAN.encode("latin-1"),
    "UTF-8 labelled Latin-1": DECLARED.format("ISO-8859-1"),
    "UTF-8 labelled UTF-16": DECLARED.format("UTF-16"),
    "CRLF and blank lines first": ("\n\n " + DECLARED.format("UTF-8")).replace("\n", "\r\n"),
    "no namespace": re.sub(r' xmlns="[^"]*"', "", CLEAN),
    "upper-case tags": re.sub(r"</?\w+", lambda tag: tag[0].upper(), CLEAN),
    "title for field": CLEAN.replace("field", "title"),
    "CDATA": CLEAN.replace("é &lt;&amp;&gt; ", "<![CDATA[é <&> ]]>"),
}

NOT_PROJECTS = {
    "empty": ("", "empty"),
    "cut off": (CLEAN[:200], "line 2"),
    "unclosed root": ("<xml>", "</xml>"),
    "wrong closing tag": ("<xml>\n\n<block type='text'></value></xml>", "line 3"),
    "JSON": ('{"blocks": {}}', "JSON"),
    "HTML": ("<html></html>", "<html>"),
    "binary": (b"PK\x03\x04\x00\x00", "binary"),
    "two roots": ("<xml/><xml/>", "malformed"),
    "DOCTYPE": ('<!DOCTYPE xml [<!ENTITY e "x">]><xml>&e;</xml>', "DOCTYPE"),
    "block without a type": ("<xml><block/></xml>", "no type"),
    "block in a wrapper": ("<xml><group><block type='text_print'/></group></xml>", "out of place"),
    "block directly in a block": (
        "<xml><block type='text_print'><block type='text'/></block></xml>",
        "out of place",
    ),
    "two blocks in one socket": (
        "<xml><block type='a'><next><block type='b'/><block type='c'/></next></block></xml>",
        "share one place",
    ),
}


@pytest.mark.parametrize("form", SAME_PROJECT)
def test_other_forms_give_the_same_code(form, tmp_path):
    expected = generate(CLEAN, tmp_path)
    assert 'bcl::print("é <&> ", média);' in expected[0]
    assert generate(SAME_PROJECT[form], tmp_path) == expected


@pytest.mark.parametrize("form", NOT_PROJECTS)
def test_what_is_not_a_project_is_refused_with_its_cause(form):
    source, words = NOT_PROJECTS[form]
    reply = reply_of("check", source)
    assert (reply["status"], [item["code"] for item in reply["diagnostics"]]) == (1, ["bad-xml"])
    assert words in reply["diagnostics"][0]["message"]


def test_a_long_stack_loses_nothing(tmp_path):
    host, _ = generate(b.project(*[b.show(i) for i in range(5000)]), tmp_path)
    assert re.findall(r"print\((\d+)\)", host) == [str(i) for i in range(5000)]


def nested(depth):
    opening = '<block type="math_negate"><value name="VALUE">' * (depth - 1)
    closing = "</value></block>" * depth
    inside = f'{opening}<block type="math_number"/>{closing}'
    return f'<xml><block type="text_print"><value name="TEXT">{inside}</xml>'


def test_nesting_works_up_to_its_limit(tmp_path):
    assert generate(nested(1000), tmp_path)[0].count("-") == 999
    assert reply_of("check", nested(1001))["diagnostics"][0]["code"] == "too-large"
