"""The plain form: it prints what the normal form prints, or names the block that it cannot do."""

import copy
import json
import os
import random
import re
import xml.etree.ElementTree as ElementTree

import pytest

from errors.test_half_built import CASES as DAMAGE_CASES, damage
from run import test_c_forms, test_host_features, test_kernel_features, test_values
from support import blocks as b
from support import host as h
from support import standard
from support import values as v
from support.blocks import Block, name as n
from support.moves import Mover
from support.plain import generate_plain
from support.product import EXAMPLES, ROOT, example, output_of, reply_of
from support.server import serving

FEATURES = {**test_host_features.CASES, **test_kernel_features.CASES, **test_values.CASES}
# Those with vectors, records, images or joined text on the host, and a region that overlaps itself.
REFUSED_FEATURES = {
    "regions",
    "maps, sub-buffers and fills of records",
    "regions and images of sub-buffers",
    "build options and kernel limits",
    "pointers to records and vectors",
    "group copies",
    "samplers",
    "images follow their arrays",
    "whole-number and 3D images",
    "vector literals and lanes",
    "setting lanes",
    "vector operators",
    "vector comparisons",
    "conversions",
    "records",
    "records and vectors as arguments",
    "constants",
    "truth values in arrays and records",
    "constants with choices, and named like lanes",
    "a stack in a record",
    "squares and C's floats",
    "formatted vectors",
    "raw text",
}


def printed(done):
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def refusals(source, folder):
    reply = reply_of("generate", source, "--plain", "-o", folder / "out")
    errors = [item for item in reply["diagnostics"] if item["severity"] == "error"]
    assert reply["status"] == 1 and not (folder / "out").exists()
    assert {item["code"] for item in errors} == {"needs-runtime"}
    return errors


@pytest.mark.toolchain
@pytest.mark.parametrize(
    "name",
    [path.stem for path in EXAMPLES if not re.search("array_show|pattern_", path.read_text())],
)
@pytest.mark.sample(5)
def test_an_example_prints_the_same(name, run_plain):
    outputs = printed(run_plain(example(name))), output_of(example(name))
    # The clock differs, and so does the memory that PoCL finds free.
    plain, normal = (re.sub(r"[\d.]+ ms|MiB: \d+", "", output) for output in outputs)
    assert plain == normal


@pytest.mark.toolchain
@pytest.mark.parametrize("name", [name for name in FEATURES if name not in REFUSED_FEATURES])
@pytest.mark.sample(20)
def test_a_feature_prints_the_same(name, run_plain):
    assert printed(run_plain(FEATURES[name]["xml"])).splitlines() == FEATURES[name]["lines"]


@pytest.mark.parametrize("name", sorted(REFUSED_FEATURES))
def test_any_other_feature_is_refused(name, tmp_path):
    assert all(item["block"] for item in refusals(FEATURES[name]["xml"], tmp_path))


@pytest.mark.toolchain
@pytest.mark.parametrize("seed", range(int(os.environ.get("MOVE_SEEDS", 2))))
@pytest.mark.sample(2)
def test_random_moves_print_the_same(seed, run_plain):
    xml = Mover(seed).project()
    normal = reply_of("run", xml)
    assert normal["status"] == 0, normal
    assert printed(run_plain(xml)) == normal["stdout"]


def add_to_all(text, amount):
    return b.parallel("i", n(text), b.add_to(text, [n("i")], amount))


EDGES = b.project(
    b.parameter("device", 0),
    Block("device_choose", DEVICE=n("device")),
    h.build_options("-DBONUS=40"),
    b.parameter("none", 5),
    b.declare("status", 1).commented('Names and text stay apart from the code: )OpenCL" $ @ %d'),
    b.declare("clFinish", 2),
    b.declare("a_buffer", 3),
    b.show(b.join("100% $ @, ", n("status"), n("clFinish"), n("a_buffer"), " ", True)),
    b.array("a", "int", 2, b.numbers("1 2")),
    add_to_all("a", v.raw_value("BONUS", "int")).commented(')OpenCL"'),
    b.array("empty", "float", b.shape(2, n("none"))),
    b.parallel("y x", n("empty"), b.store("empty", [n("y"), n("x")], 1)),
    b.array("reals", "double", 8, b.numbers("0 -1.5 1e21 1e20 1e-7 0.000001 0.1 123456.789")),
    b.array("truths", "bool", 3),
    b.parallel("i", 3, b.store("truths", [n("i")], b.compare(n("i"), "==", 1))),
    b.array("groups", "int", 5),
    b.parallel("i", 5, b.store("groups", [n("i")], b.work_item("get_global_size"))),
    b.array("cube", "long", b.shape(2, 2, 3), b.formula("z y x", n("z") * 100 - n("y") * n("x"))),
    h.buffer("box", "long", b.shape(2, 3, 4)),
    h.buffer("other", "long", b.shape(3, 2, 2)),
    h.copy_region(b.shape(2, 1, 2), "cube", b.shape(0, 1, 1), "box", b.shape(0, 2, 2)),
    h.copy_region(b.shape(2, 1, 2), "box", b.shape(0, 2, 2), "other", b.shape(1, 1, 0)),
    h.copy_region(b.shape(2, 2, 2), "other", b.shape(1, 0, 0), "cube", b.shape(0, 0, 0)),
    b.show_arrays("a", "empty", "reals", "truths", "groups", "cube"),
    h.buffer("whole", "int", 2048),
    h.sub_buffer("upper", 4, "whole", 1024),
    b.repeat(2, h.mapping("whole", b.add_to("whole", [1025], 5), b.jump("continue"))),
    add_to_all("upper", 1),
    h.event("outer"),
    h.event("inner"),
    h.recording("outer", add_to_all("upper", 1), h.recording("inner", add_to_all("upper", 1))),
    b.show(b.compare(h.milliseconds("outer", "busy"), ">", h.milliseconds("inner", "busy"))),
    h.mapping("upper", b.show(n("upper"))),
    b.switch(
        b.element("a", 0),
        b.case(41, add_to_all("a", 1), end="FALL_THROUGH"),
        b.case(None, b.add_to("a", [1], 100)),
    ),
    b.array("deep", "int", 4096),
    b.parallel(
        "i",
        n("deep"),
        b.array("scratch", "int", 2048, b.formula("j", n("i") + n("j"))),
        b.store("deep", [n("i")], b.element("scratch", b.element("a", 0) * n("i") % 2048)),
    ),
    b.show(b.element("deep", 4095)),
    b.array("twin", "int", b.same_as("deep")),
    b.show(b.compare(b.size("deep"), "<", b.size("twin"))),
    v.group(*test_c_forms.ON_BOTH_SIDES),
    b.parallel("i", 1, b.printf("the device sees %d", b.element("a", 1))),
    b.show(b.join(b.call("abs", -n("status")), " ", b.element("reals", 0) / b.element("reals", 0))),
)


@pytest.mark.toolchain
def test_edge_cases_print_the_same(run_plain):
    flags = ["--set", "none=0"]
    assert printed(run_plain(EDGES, *flags)) == output_of(EDGES, *flags)


@pytest.mark.toolchain
def test_a_raw_printf_with_a_space_prints_in_the_order_of_the_blocks(run_plain):
    pair = [b.show(6), b.parallel("i", 1, v.raw('printf ("%d\\n", 1);'))]
    xml = b.project(b.repeat(20, *pair), b.show(7))
    assert printed(run_plain(xml)) == output_of(xml) == "6\n1\n" * 20 + "7\n"


@pytest.mark.toolchain
def test_a_faulty_kernel_shows_its_build_log(run_plain):
    done = run_plain(b.project(b.parallel("i", 1, v.raw("no_such_function();"))))
    assert done.returncode == 1
    assert re.search(r"Build log:.*no_such_function.*clBuildProgram failed", done.stderr, re.S)


@pytest.mark.toolchain
def test_a_region_outside_its_array_ends_the_program(run_plain):
    blocks = [b.array("a", "int", 4), h.buffer("far", "int", 9), h.copy_region(3, "a", 2, "far", 0)]
    done = run_plain(b.project(*blocks))
    assert (done.returncode, done.stderr) == (1, "A region does not fit in its array.\n")


@pytest.mark.toolchain
def test_blocklys_loops_print_the_same(run_plain):
    rounded = Block("math_round", {"OP": "ROUND"}, NUM=standard.get("i") / 2)
    xml = b.project(
        standard.put("first", 1), standard.count("i", standard.get("first"), -3, 2, b.show(rounded))
    )
    assert printed(run_plain(xml)) == output_of(xml) == "1\n0\n-1\n"


def test_a_loop_of_launches_has_no_transfer(tmp_path):
    host = generate_plain(example("heat"), tmp_path)
    loop = re.search(r"\n    for \(int count.*?\n    }", host, re.S)[0]
    assert "clEnqueueNDRangeKernel" in loop and "Buffer(" not in loop


LIST = b.array("a", "int", 2)
BUMP = b.function(
    "bump",
    "int",
    [b.takes("p", "int", 1), b.takes("q", "int", 1)],
    b.parallel("i", 2, b.store("p", [n("i")], b.element("q", n("i")) + 1)),
    b.returns(1),
)
TWO = [LIST, b.array("c", "int", 2), BUMP]
REFUSED = {
    "array_save": [LIST, b.here(h.save("a", "a.csv"))],
    "array_show": [b.array("m", "int", b.shape(2, 2)), b.here(h.picture("m"))],
    "fill_file": [b.array("a", "int", 2, b.here(h.from_file("a.csv")))],
    "queue_declare": [b.here(h.queue("other", 1))],
    "raw_statement": [LIST, b.here(v.raw("a.at(0) = 1;"))],
    "text_join": [h.build_options(b.here(b.join("-DN=", 1)))],
    "function_call": [*TWO, b.show(b.here(b.invoke("bump", n("a"), n("a"))))],
    "array_set": [*TWO, b.here(b.store("a", [0], b.invoke("bump", n("a"), n("c"))))],
}


@pytest.mark.parametrize("block_type", REFUSED)
def test_a_refusal_names_its_block(block_type, tmp_path):
    found = refusals(b.project(*REFUSED[block_type]), tmp_path)[0]
    assert found["block"] == "here" and f"“{block_type}”" in found["message"]


@pytest.fixture(scope="module")
def server():
    with serving() as running:
        yield running


def test_the_map_leads_from_calls_and_kernels_to_blocks(server):
    store = b.store("a", [n("i")], 77).set(id="store")
    xml = b.project(LIST, b.parallel("i", 2, store).set(id="loop"), b.here(b.show(n("a"))))
    reply = server.json("POST", "/api/generate?plain=1", xml)

    def block_at(text):
        at = reply["host"].rindex(text)
        spans = [span for span in reply["map"]["host"] if span["start"] <= at < span["end"]]
        return min(spans, key=lambda span: span["end"] - span["start"])["block"]

    texts = ["= 77", "clSetKernelArg", "clEnqueueNDRangeKernel", "clEnqueueReadBuffer"]
    assert [block_at(text) for text in texts] == ["store", "loop", "loop", "here"]


def test_damaged_projects_preview(server, tmp_path):
    sources = [*DAMAGE_CASES.values(), EDGES, *[Mover(seed).project() for seed in range(2)]]
    donors = [ElementTree.fromstring(s if isinstance(s, str) else s.read_text()) for s in sources]
    rng = random.Random(1)
    for donor in donors:
        for _ in range(int(os.environ.get("DAMAGE_ROUNDS", 100)) // 10):
            root = copy.deepcopy(donor)
            for _ in range(rng.randint(1, 3)):
                damage(root, [donor, rng.choice(donors)], rng)
            (tmp_path / "last.xml").write_bytes(ElementTree.tostring(root))
            reply = server.json("POST", "/api/generate?plain=1", ElementTree.tostring(root))
            assert "int main" in reply["host"]
            assert '"internal"' not in json.dumps(reply["diagnostics"])


def test_statements_inside_a_packs_block_are_refused(tmp_path):
    pack = b.Block("raw_pack", {"PACK": (ROOT / "tests/fixtures/pack_format_1.json").read_text()})
    loop = b.Block("odd_numbers", {"EACH": "k"}, LIMIT=5, DO=[b.show(b.name("k"))])
    (refusal,) = refusals(b.project(b.here(loop), loose=[pack]), tmp_path)
    assert refusal["block"] == "here"
