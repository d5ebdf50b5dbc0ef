"""Block packs: their blocks in real runs, their faults, and how a project carries them."""

import copy
import json
import random
import re

import pytest

from support import blocks as b
from support import values as v
from support.product import ROOT, blockcl, diagnostics_of, generate, output_of, reply_of
from support.server import serving

pytestmark = pytest.mark.sanitized

FIXTURE = ROOT / "tests" / "fixtures" / "pack_format_1.json"
PACK = json.loads(FIXTURE.read_text())
TYPES = [block["type"] for block in PACK["blocks"]]


def carrier(pack):
    text = pack if isinstance(pack, str) else json.dumps(pack)
    return b.Block("raw_pack", {"PACK": text}).set(id="pack")


def carrying(*blocks, pack=PACK):
    return b.project(*blocks, loose=[carrier(pack)])


def byte(name, value):
    return b.Block("declare_byte", {"NAME": name}, VALUE=value)


def combine(left, operator, right, scale=1, negated="FALSE"):
    return b.Block("combine", {"OP": operator, "SCALE": scale, "NEGATED": negated}, A=left, B=right)


def odd_numbers(name, limit, *body):
    return b.Block("odd_numbers", {"EACH": name}, LIMIT=limit, DO=list(body))


def exchange(first, second):
    return b.Block("exchange", A=first, B=second)


def say(text, what):
    return b.Block("say", {"TEXT": text, "WHAT": what})


def scaled(value):
    return b.Block("scaled", X=value)


def computation(result):
    """`t` and `end` are words of the pack's own text too."""
    t, end = b.name("t"), b.name("end")
    return [
        byte("level", 250),
        b.change("level", 10),
        b.repeat(1, byte("level", b.name("level") + 1), b.store(result, [0], b.name("level"))),
        b.declare("t", 7),
        b.declare("end", 2),
        b.store(result, [1], b.cast(combine(t, "/", end, 10), "int")),
        b.store(result, [2], b.cast(combine(t + 1, "*", end - 5, -2, "TRUE"), "int")),
        odd_numbers(
            "odd",
            100,
            b.when(b.compare(b.name("odd"), ">", t), [b.jump("BREAK")]),
            b.add_to(result, [3], b.name("odd") * end),
        ),
        exchange(t, b.element(result, 4)),
        b.store(result, [5], scaled(t + 4)),
    ]


EXPECTED = [
    (250 + 10) % 256 + 1,
    35,
    -(7 + 1) * (2 - 5) * -2,
    (1 + 3 + 5 + 7) * 2,
    7,
    (0 + 4) * 3 + 1,
]


def test_format_1_runs_on_both_sides():
    text = '"); exit(3); // ${WHAT} %s \\'
    source = carrying(
        b.constant("K", 1000),
        b.function("helper", "int", [], b.returns(b.name("K"))),
        b.array("here", "int", 7),
        b.array("there", "int", 7),
        b.parallel(
            "i",
            1,
            *computation("there"),
            b.store("there", [6], b.Block("second", LIST=b.name("there"))),
        ),
        *computation("here"),
        *[b.show(b.element("here", i)) for i in range(6)],
        *[b.show(b.element("there", i)) for i in range(7)],
        b.show(b.invoke("helper")),
        say(text, "INT_MAX"),
        say("end is", "end"),
    )
    assert output_of(source).splitlines() == [
        *map(str, [*EXPECTED, *EXPECTED, 35, 1000]),
        f"{text} {2**31 - 1}",
        "end is 2",
    ]


def test_the_flag_and_a_carried_pack_give_the_same_code(tmp_path):
    def blocks():
        return [byte("level", 200), b.show(scaled(b.name("level")))]

    host, _ = generate(b.project(*blocks()), tmp_path / "flag", "--blocks", FIXTURE)
    assert "cl_uchar level = 200;" in host
    assert generate(carrying(*blocks()), tmp_path / "carried")[0] == host
    assert diagnostics_of(b.project(*blocks()))[0]["code"] == "unknown-block"


def test_the_pack_in_the_docs_works(tmp_path):
    text = re.search(r"```json\n(.*?)```", (ROOT / "docs" / "packs.md").read_text(), re.S)[1]
    assert "cl_uchar x = 7;" in generate(carrying(byte("x", 7), pack=text), tmp_path)[0]


def test_a_pack_that_is_not_used_changes_nothing(tmp_path):
    def blocks():
        return [b.declare("t", 1), b.show(b.name("t"))]

    assert generate(carrying(*blocks()), tmp_path) == generate(b.project(*blocks()), tmp_path)


def test_a_function_shares_definitions_with_the_project(tmp_path):
    def shared():
        raw = b.Block("raw_definition", {"SIDE": "HOST", "TEXT": "int once;"})
        return [v.record("Pair", v.has("x", "int")), raw]

    first = b.function("first", "int", [b.takes("p", "Pair")], b.returns(v.field(b.name("p"), "x")))
    pack = changed("blocks/6/body", {"function": "first", "xml": b.project(*shared(), first)})
    source = carrying(*shared(), b.show(scaled(v.new("Pair", 5))), pack=pack)
    host, _ = generate(source, tmp_path)
    assert (host.count("struct Pair"), host.count("int once;")) == (1, 1)


def repeated(depth):
    value = b.number(1)
    for _ in range(depth):
        value = scaled(value).set(id="here")
    return value


def changed(path, value):
    """The fixture with one member replaced, or with None, removed."""
    pack = owner = copy.deepcopy(PACK)
    *steps, last = [int(step) if step.isdigit() else step for step in path.split("/")]
    for step in steps:
        owner = owner[step]
    if value is None:
        del owner[last]
    else:
        owner[last] = value
    return pack


MISUSES = {
    "text for a number": ("type-mismatch", [b.show(combine(b.here("a"), "/", 1))]),
    "text for a function": ("type-mismatch", [b.show(scaled(b.here("a")))]),
    "empty socket": ("empty-socket", [b.here(byte("x", None))]),
    "number out of range": ("out-of-range", [b.show(b.here(combine(1, "/", 1, 11)))]),
    "code for a number": ("bad-number", [b.show(b.here(combine(1, "/", 1, "1); f(")))]),
    "code for a name": ("unknown-name", [b.here(say("", "1); f("))]),
    "code for a choice": ("bad-block", [b.show(b.here(combine(1, "; f();", 1)))]),
    "host only": ("wrong-place", [b.parallel("i", 1, b.here(say("", "i")))]),
    "device only": (
        "wrong-place",
        [b.array("a", "int", 2), b.show(b.here(b.Block("second", LIST=b.name("a"))))],
    ),
    "changes another type": (
        "type-mismatch",
        [b.declare("x", 1), b.declare("y", 0.5), exchange(b.name("x"), b.here(b.name("y")))],
    ),
    "changes a number": ("read-only", [b.declare("x", 1), exchange(b.name("x"), b.here(1))]),
    "barrier": ("wrong-place", [b.parallel("i", 4, odd_numbers("k", 4, b.here(b.barrier())))]),
    "bound name outside": ("unknown-name", [odd_numbers("k", 3), b.show(b.here(b.name("k")))]),
    "declared twice": ("duplicate-name", [byte("x", 1), b.here(byte("x", 2))]),
}


@pytest.mark.parametrize("case", MISUSES)
def test_a_misused_block_gets_the_error(case):
    code, blocks = MISUSES[case]
    found = diagnostics_of(carrying(*blocks))
    assert [(item["code"], item["block"]) for item in found] == [(code, "here")]


def test_nesting_cannot_multiply_the_code_without_end(tmp_path):
    pack = changed("blocks/6/body", {"both": "${X} * ${X}"})
    pack["blocks"][6]["signature"] = {"inputs": {"X": "int"}, "result": "int"}
    assert generate(carrying(b.show(repeated(8)), pack=pack), tmp_path)[0].count("1 * 1") == 128
    found = diagnostics_of(carrying(b.show(repeated(9)), pack=pack))
    assert [item["code"] for item in found] == ["too-many-copies"]


def test_a_compiler_error_in_the_text_is_on_the_block():
    pack = changed("blocks/4/body", {"host": "no_such_function(${TEXT});"})
    reply = reply_of("run", carrying(b.here(say("", "x")), pack=pack))
    assert (reply["diagnostics"][0]["code"], reply["diagnostics"][0]["block"]) == (
        "build-failed",
        "here",
    )


FAULTS = [
    ("format", 2, "format: It is in format 2"),
    ("format", None, "format"),
    ("format", 1.5, "format"),
    ("format", 2.0, "format: It is in format 2"),
    ("name", "", "name"),
    ("blocks", {}, "blocks"),
    ("blocks/0/type", "var_declare", "blocks[0].type: “var_declare” is a built-in"),
    ("blocks/0/type", "__proto__", "blocks[0].type"),
    ("blocks/1/type", "declare_byte", "blocks[1].type"),
    ("blocks/0/colour", "url(x)", "blocks[0].colour"),
    ("blocks/0/extensions", ["x"], "blocks[0].extensions"),
    ("blocks/0/mutator", "x", "blocks[0].mutator"),
    ("blocks/0/message0", "%1", "blocks[0].message0: Every field and input needs a place. Add %2"),
    ("blocks/0/message0", "%1 %2 %3", "blocks[0].message0: %3"),
    ("blocks/0/args0/1/name", "NAME", "blocks[0].args0[1].name"),
    ("blocks/0/args0/0/type", "field_image", "blocks[0].args0[0].type"),
    ("blocks/1/args0/1/options/1/0", {"src": "x.png"}, "blocks[1].args0[1].options[1]"),
    ("blocks/0/output", "Number", "blocks[0].output"),
    ("blocks/0/signature/inputs/VALUE", "byte", "blocks[0].signature.inputs.VALUE"),
    ("blocks/0/signature/inputs/OTHER", "int", "blocks[0].signature.inputs.OTHER"),
    ("blocks/1/signature/result", None, "blocks[1].signature.result"),
    ("blocks/4/signature/fields/WHAT", "code", "blocks[4].signature.fields.WHAT"),
    ("blocks/0/body", None, "blocks[0].body"),
    ("blocks/0/body/kernel", "1", "blocks[0].body.kernel"),
    ("blocks/0/body/host", "${VALEU}", "blocks[0].body.host: “${VALEU}”"),
    ("blocks/0/body/host", "${VALUE};", "blocks[0].body.host: The text must declare"),
    ("blocks/4/body/host", 'puts("${TEXT}");', "blocks[4].body.host: A placeholder cannot"),
    ("blocks/6/body/function", "other", "blocks[6].body.function"),
    ("blocks/6/body/xml", "<xml>", "blocks[6].body.xml"),
    ("blocks/6/body/xml", b.project(b.show(1)), "blocks[6].body.xml: Only functions"),
]


@pytest.mark.parametrize("path, value, place", FAULTS, ids=[fault[2] for fault in FAULTS])
def test_a_fault_is_refused_with_its_place(path, value, place):
    (fault,) = diagnostics_of(carrying(pack=changed(path, value)))
    assert (fault["code"], fault["block"]) == ("bad-pack", "pack")
    assert f" at {place}" in fault["message"]


def test_a_packs_xml_is_text_whatever_it_declares(tmp_path):
    first = b.function("first", "int", [b.takes("x", "int")], b.show("é"), b.returns(b.name("x")))
    xml = '<?xml version="1.0" encoding="ISO-8859-1"?>' + b.project(first)
    pack = changed("blocks/6/body", {"function": "first", "xml": xml})
    assert 'print("é")' in generate(carrying(b.show(scaled(1)), pack=pack), tmp_path)[0]


@pytest.mark.parametrize("spelling", ["1.0", "1e0"])
def test_the_format_may_be_written_as_a_fraction(spelling):
    pack = json.dumps(PACK).replace('"format": 1', f'"format": {spelling}')
    assert spelling in pack
    assert output_of(carrying(byte("x", 250), b.show(b.name("x")), pack=pack)) == "250\n"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_packs_file_is_decoded_by_its_mark_or_refused(encoding, tmp_path):
    path = tmp_path / "pack.json"
    path.write_bytes(json.dumps({**PACK, "name": "Größe"}, ensure_ascii=False).encode(encoding))
    done = blockcl("blocks", "--blocks", path)
    if encoding == "cp1252":
        assert done.returncode == 1 and f"{path}: This file is read as UTF-8" in done.stderr
    else:
        assert done.returncode == 0 and "Größe" in done.stdout


@pytest.mark.parametrize(
    "command", ["blocks", "devices", "check -", "run -", "generate -", "serve --port 0 --no-open"]
)
def test_every_command_takes_the_flag(command, tmp_path):
    path = tmp_path / "broken.json"
    path.write_text('{\n  "format": 1,\n  "name" "x"\n}')
    done = blockcl(*command.split(), "--blocks", path)
    assert done.returncode == 1
    assert f"“{path}” is not JSON at line 3, column 12" in done.stderr


@pytest.fixture(scope="module")
def server():
    with serving("--blocks", FIXTURE) as running:
        yield running


def test_the_editor_gets_only_what_was_checked(server):
    category = server.json("GET", "/api/blocks")["categories"][-1]
    assert [entry["type"] for entry in category["blocks"]] == TYPES
    declaration, value = category["blocks"][:2]
    assert "helpUrl" not in declaration
    assert declaration["args0"][0]["type"] == "field_declaration"
    assert (declaration["previousStatement"], value["output"]) == ("Statement", "Value")
    assert value["args0"][0]["check"] == "Value"


def test_the_reply_tells_which_packs_a_project_has_and_lacks(server):
    reply = server.json("POST", "/api/generate", b.project(byte("x", 1)))
    assert (reply["packs"], reply["uncarried_packs"]) == ([], [FIXTURE.read_text()])

    own = changed("blocks/0/body/host", "short ${NAME};")
    reply = server.json("POST", "/api/generate", carrying(byte("x", 1), b.show(None), pack=own))
    assert not reply["ok"] and "short x" in reply["host"]
    assert ([item["name"] for item in reply["packs"]], reply["uncarried_packs"]) == (
        ["Format 1"],
        [],
    )
    assert "uchar x" in server.json("POST", "/api/generate", b.project(byte("x", 1)))["host"]


def members(json_value, path=""):
    keys = json_value if isinstance(json_value, dict) else range(len(json_value))
    for key in keys:
        yield f"{path}{key}"
        if isinstance(json_value[key], (dict, list)):
            yield from members(json_value[key], f"{path}{key}/")


def test_damaged_packs_preview(server):
    rng = random.Random(1)
    damage = [None, 0, 1e300, True, "", "${", "%", "int", "&bool", "name", "code", "A", [], {}]
    blocks = [b.array("a", "int", 7), *computation("a"), say("", "t")]
    codes = set()
    for path in members(PACK):
        for value in rng.sample(damage, 4):
            reply = server.json(
                "POST", "/api/generate", carrying(*blocks, pack=changed(path, value))
            )
            assert "int main" in reply["host"]
            codes.update(item["code"] for item in reply["diagnostics"])
    assert {"bad-pack", "type-mismatch"} <= codes and "internal" not in codes
