"""The generated code, byte for byte. After reading a change, accept it with UPDATE_GOLDEN=1."""

import os
import re
from pathlib import Path

import pytest

from support import blocks as b
from support.blocks import name as n
from support.plain import generate_plain
from support.product import EXAMPLES, compile_kernel_strictly, example, generate
from support.standard import PROGRAMS

pytestmark = pytest.mark.sanitized

CONTROL_FLOW = b.project(
    b.parameter("limit", 10),
    b.declare("total", 0.0).commented("Two lines\nof comment."),
    b.count(
        "i",
        n("limit"),
        0,
        b.when(
            b.compare(n("i") % 4, "==", 0),
            [b.jump("continue")],
            b.logic(b.logic(b.compare(n("i"), ">", 8), "and", True), "or", False),
            [b.change("total", -1)],
            [b.change("total", b.call("sqrt", n("i")) / 2)],
        ),
        step=2,
        operator="GTE",
    ),
    b.loop(b.compare(n("total"), ">", 100), b.assign("total", (n("total") + 1) * 2), mode="UNTIL"),
    b.repeat(3, b.show(b.join("total: ", n("total")))),
    b.declare("spare", 2 - (b.number(3) + 4)),
)

DERIVED_KERNELS = b.project(
    b.parameter("scale", 0.5, "double"),
    b.array("grid", "double", b.shape(4, 6), b.formula("y x", n("y") * 10 + n("x"))),
    b.array("sums", "double", b.size("grid", "rows")),
    b.parallel(
        "row",
        n("sums"),
        b.count(
            "col",
            0,
            b.size("grid", "columns"),
            b.store(
                "sums",
                [n("row")],
                b.element("sums", n("row")) + b.element("grid", n("row"), n("col")) * n("scale"),
            ),
        ),
    ),
    b.parallel(
        "i", b.size("sums") // 2, b.printf("sum %d is %.1f", n("i"), b.element("sums", n("i")))
    ),
)

FUNCTIONS = b.project(
    b.constant("SCALE", 3),
    b.array("a", "int", 4, b.formula("i", b.invoke("weight", n("i")))),
    b.do("smooth", n("a")),
    b.function(
        "smooth",
        "void",
        [b.takes("values", "int", 1)],
        b.array("out", "int", b.same_as("values")),
        b.parallel("i", n("out"), b.store("out", [n("i")], b.invoke("next", n("values"), n("i")))),
        b.swap("values", "out"),
    ),
    b.function(
        "next",
        "int",
        [b.takes("ring", "int", 1), b.takes("i", "int")],
        b.returns(b.element("ring", (n("i") + 1) % b.size("ring")) * b.invoke("weight", n("i"))),
    ),
    b.function(
        "weight",
        "int",
        [b.takes("i", "int")],
        b.declare("result", 1),
        b.switch(
            n("i"),
            b.case(0, end="FALL_THROUGH"),
            b.case(1, b.change("result", 1), end="FALL_THROUGH"),
            b.case(None, b.assign("result", n("result") * n("SCALE"))),
        ),
        b.returns(n("result")),
    ).commented("Used by both sides."),
)

CASES = {
    "functions": FUNCTIONS,
    # The other patterns' kernels would only repeat their templates.
    **{path.stem: path for path in EXAMPLES if not re.match("pattern_(?!sum|edges)", path.stem)},
    "control_flow": CONTROL_FLOW,
    "standard_procedures": PROGRAMS["standard procedures"],
    "derived_kernels": DERIVED_KERNELS,
}


def check_golden(file_name, code):
    golden = Path(__file__).with_name(file_name)
    if os.environ.get("UPDATE_GOLDEN"):
        golden.write_text(code)
    assert code == golden.read_text()


@pytest.mark.parametrize("case", CASES)
def test_code_is_as_recorded(case, tmp_path):
    for suffix, code in zip([".host.cpp.txt", ".kernel.cl.txt"], generate(CASES[case], tmp_path)):
        check_golden(case + suffix, code)


@pytest.mark.parametrize("case", ["vector_add", "bfs", "task_parallel", "functions"])
def test_plain_code_is_as_recorded(case, tmp_path):
    check_golden(f"{case}.plain.cpp.txt", generate_plain(CASES[case], tmp_path))


@pytest.mark.parametrize("case", sorted(set(CASES) - {"control_flow", "standard_procedures"}))
@pytest.mark.toolchain
def test_kernels_are_valid_in_the_version_that_they_name(case, tmp_path):
    generate(CASES[case], tmp_path)
    compile_kernel_strictly(tmp_path)


def test_ids_do_not_reach_the_code(tmp_path):
    xml = example("vector_add").read_text()
    assert ' id="' in xml
    without_ids = re.sub(r' id="[^"]*"', "", xml)
    one_id = re.sub(r' id="[^"]*"', ' id="*/%#"', xml)
    assert generate(without_ids, tmp_path) == generate(one_id, tmp_path) == generate(xml, tmp_path)
