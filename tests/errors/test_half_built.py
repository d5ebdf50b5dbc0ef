"""The editor sends every half-built program, so each must preview without a crash, and each one
that passes the checker must compile."""

import copy
import os
import random
import xml.etree.ElementTree as ElementTree

import pytest

from golden.test_golden import CASES as GOLDEN_CASES
from run.all_cases import FEATURE_PROGRAMS
from support import blocks as b
from support import catalogue
from support import values as v
from support.product import compile_kernel_strictly, execute, generate
from support.server import serving
from support.standard import PROGRAMS

pytestmark = pytest.mark.sanitized

CASES = {**GOLDEN_CASES, **PROGRAMS, **FEATURE_PROGRAMS}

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
    "float4",
    "int3",
    "Particle",
    "xy",
    "hi",
]


@pytest.fixture(scope="module")
def server():
    with serving() as running:
        yield running


def test_every_block_and_option_previews_when_empty(server):
    entries = catalogue.entries().values()
    assert len(entries) > 40
    for entry in entries:
        choices = [
            {part["name"]: value}
            for part in catalogue.parts(entry)
            for _, value in part.get("options", [])
        ]
        for fields in choices or [{}]:
            block = b.Block(entry["type"], fields)
            if entry.get("output") == "Fill":
                block = b.array("a", "int", 1, block)
            elif entry.get("previousStatement") == "Case":
                block = b.switch(0, block)
            elif entry.get("previousStatement") == "Field":
                block = v.record("R", block)
            elif "output" in entry:
                block = b.show(block)
            reply = server.json("POST", "/api/generate", b.project(block))
            assert "int main" in reply["host"]
            assert not {item["code"] for item in reply["diagnostics"]} & {
                "bad-block",
                "unknown-block",
                "internal",
            }


def has_raw_text(xml):
    """Only a compiler checks that."""
    return b'"raw_' in xml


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


@pytest.fixture(scope="module")
def donors():
    return {
        key: ElementTree.fromstring(source if isinstance(source, str) else source.read_text())
        for key, source in CASES.items()
    }


@pytest.mark.parametrize("case", CASES)
@pytest.mark.sample(8)
def test_damaged_projects_preview_and_sound_ones_compile(case, donors, server, tmp_path):
    rng = random.Random(case)
    sound = []
    rounds = int(os.environ.get("DAMAGE_ROUNDS", 30))
    is_raw = has_raw_text(ElementTree.tostring(donors[case]))
    for number in range(10 * rounds):
        if number >= rounds and (sound or is_raw):
            break
        root = copy.deepcopy(donors[case])
        for _ in range(rng.randint(1, 3)):
            damage(root, [donors[case], rng.choice(list(donors.values()))], rng)
        xml = ElementTree.tostring(root)
        reply = server.json("POST", "/api/generate", xml)
        assert "int main" in reply["host"]
        if not reply["diagnostics"] and not has_raw_text(xml):
            sound.append(xml)

    assert sound or is_raw
    for xml in sound[: int(os.environ.get("DAMAGE_BUILDS", 1))]:
        _, kernel = generate(xml, tmp_path)
        done = execute(["g++", "-std=c++17", "-fsyntax-only", "-fopenmp", tmp_path / "host.cpp"])
        assert done.returncode == 0, done.stderr
        if "__kernel" in kernel:
            compile_kernel_strictly(tmp_path)
