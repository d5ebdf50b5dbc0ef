"""The editor sends every half-built program, so each must preview without a crash, and each one
that passes the checker must compile."""

import copy
import os
import random
import xml.etree.ElementTree as ElementTree

import pytest

from golden.test_golden import CASES as GOLDEN_CASES
from support import blocks as b
from support.product import compile_kernel_strictly, execute, generate
from support.server import serving
from support.standard import PROGRAMS

CASES = {**GOLDEN_CASES, **PROGRAMS}

NAMESPACE = "{https://developers.google.com/blockly/xml}"
FIELD_TEXTS = [
    "",
    "0",
    "-1",
    "2.5",
    "1e99",
    "0xFFFFFFFF",
    "i",
    "a",
    "n",
    "uchar",
    "double",
    "ulong",
    "bool",
    "2",
]


@pytest.fixture(scope="module")
def server():
    with serving() as running:
        yield running


def parts(entry):
    return [part for key, row in entry.items() if key.startswith("args") for part in row]


def test_every_block_and_option_previews_when_empty(server):
    entries = [
        entry
        for category in server.json("GET", "/api/blocks")["categories"]
        for entry in category["blocks"]
    ]
    assert len(entries) > 40
    for entry in entries:
        choices = [
            {part["name"]: value} for part in parts(entry) for _, value in part.get("options", [])
        ]
        for fields in choices or [{}]:
            block = b.Block(entry["type"], fields)
            if entry.get("output") == "Fill":
                block = b.array("a", "int", 1, block)
            elif entry.get("previousStatement") == "Case":
                block = b.switch(0, block)
            elif "output" in entry:
                block = b.show(block)
            reply = server.json("POST", "/api/generate", b.project(block))
            assert "int main" in reply["host"]
            assert not {item["code"] for item in reply["diagnostics"]} & {
                "bad-block",
                "unknown-block",
                "internal",
            }


def damage(root, donors, rng):
    kind = rng.choice(["value", "value", "statement", "next", "field", "field"])
    target = rng.choice(list(root.iter(NAMESPACE + kind)) or [ElementTree.Element("none")])
    if kind == "field":
        target.text = rng.choice(FIELD_TEXTS)
    elif rng.random() < 0.2:
        target[:] = []
    else:
        places = ["value"] if kind == "value" else ["statement", "next"]
        pool = [
            place for donor in donors for tag in places for place in donor.iter(NAMESPACE + tag)
        ]
        target[:] = copy.deepcopy(list(rng.choice(pool)))


@pytest.mark.parametrize("case", CASES)
def test_damaged_projects_preview_and_sound_ones_compile(case, server, tmp_path):
    donors = {
        key: ElementTree.fromstring(source if isinstance(source, str) else source.read_text())
        for key, source in CASES.items()
    }
    rng = random.Random(case)
    sound = []
    for _ in range(int(os.environ.get("DAMAGE_ROUNDS", 250))):
        root = copy.deepcopy(donors[case])
        for _ in range(rng.randint(1, 3)):
            damage(root, [donors[case], rng.choice(list(donors.values()))], rng)
        xml = ElementTree.tostring(root)
        reply = server.json("POST", "/api/generate", xml)
        assert "int main" in reply["host"]
        if not reply["diagnostics"]:
            sound.append(xml)

    assert sound
    for xml in sound[:6]:
        _, kernel = generate(xml, tmp_path)
        done = execute(["g++", "-std=c++17", "-fsyntax-only", tmp_path / "host.cpp"])
        assert done.returncode == 0, done.stderr
        if "__kernel" in kernel:
            compile_kernel_strictly(tmp_path)
