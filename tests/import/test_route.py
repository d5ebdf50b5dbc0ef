"""POST /api/import: new projects, and edits of the Kernel tab."""

import functools
import json
import re
from xml.etree import ElementTree

import pytest

from support import blocks as b
from support.blocks import name as n
from support.imports import kernel_of
from support.product import example, output_of
from support.server import serving, shared_server

pytestmark = pytest.mark.sanitized


def post(server=None, **request):
    return (server or shared_server()).json("POST", "/api/import", json.dumps(request))


def edited(project, *changes):
    source = kernel_of(project)
    for old, new in changes:
        assert old in source, source
        source = source.replace(old, new)
    return post(source=source, project=project)


def applied(project, *changes):
    reply = edited(project, *changes)
    assert reply["ok"] and reply["diagnostics"] == [], reply["diagnostics"]
    return reply["xml"]


def ids_of(xml):
    return {element.get("id") for element in ElementTree.fromstring(xml).iter()}


def test_include_reaches_the_given_files():
    files = {"sizes.h": '#include "../shared/base.h"\n', "base.h": "#define BASE (7 * MORE)\n"}
    source = '#include "sizes.h"\nkernel void k(global int *a) { a[get_global_id(0)] = BASE; }'
    reply = post(source=source, files=files, defines=["MORE=2"], **{"global": "3"})
    assert output_of(reply["xml"]).split()[-3:] == ["14"] * 3


@pytest.mark.parametrize("flags", [[], ["--no-sandbox"]])
def test_include_reaches_nothing_else(flags, tmp_path):
    (tmp_path / "secret.h").write_text("// hidden words\n")
    with serving("--no-open", "--allow", tmp_path, *flags) as server:
        for path in (f"{tmp_path}/secret.h", f"{'../' * 20}{tmp_path}/secret.h"):
            reply = post(server, source=f'\n#include "{path}"\n', name="mine.cl")
            found = reply["diagnostics"][0]
            assert (found["code"], found["file"], found["line"]) == (
                "missing-include",
                "mine.cl",
                2,
            )
            assert "hidden" not in json.dumps(reply)


@pytest.mark.parametrize("body", ["", "[]", '{"source": 1}', '{"source": "", "files": {"a": 1}}'])
def test_a_damaged_request_is_refused(body):
    assert shared_server().request("POST", "/api/import", body).status == 400


def grid_project():
    cell = [n("row"), n("column")]
    return b.project(
        b.constant("STEP", 10),
        b.array("my grid", "int", b.shape(2, 3)),
        b.function("scaled", "int", [b.takes("x", "int")], b.returns(n("x") * n("STEP"))),
        b.kernel(
            "add",
            [b.takes("cells", "int", 2), b.takes("amount", "int")],
            b.add_to("cells", [1, b.work_item()], n("amount")),
        ),
        b.parallel(
            "row column",
            b.same_as("my grid"),
            b.store("my grid", cell, b.invoke("scaled", n("row")) + n("column")),
        ),
        b.launch("add", 3, n("my grid"), 100),
        b.show_arrays("my grid"),
    )


def numbers_of(xml):
    return [int(word) for word in re.findall(r"\b\d+\b", output_of(xml).split("\n", 1)[1])]


def test_an_edit_reaches_constants_functions_loops_and_kernels():
    project = grid_project()
    xml = applied(
        project,
        ("#define STEP 10", "#define STEP 20\nint half_of(int x) { return x / 2; }"),
        ("x * STEP", "half_of(x * STEP * 4)"),
        ("scaled(row) + column", "scaled(row) + my_grid_plus"),
        ("        my_grid[", "        int my_grid_plus = column + columns;\n        my_grid["),
        ("__global int *cells, const int amount", "int more, int amount, __global int *cells"),
        ("+= amount", "+= 2 * amount + more"),
    )
    assert numbers_of(xml) == [3, 4, 5, 244, 245, 246]
    assert "array_set_2d" in xml and "array_change_2d" in xml and "my grid" in xml
    host = [block for block in ElementTree.fromstring(project).iter() if block.get("id")]
    kinds = ("array_declare", "parallel_for_2d", "kernel_launch", "array_print")
    assert {block.get("id") for block in host if block.get("type") in kinds} < ids_of(xml)


PARTS = """
#define A 5
typedef union { int whole; float real; } Word;
struct Pair { int first, second; };
int low(Word word) { return word.whole; }
int minus(int a, int b) { return a - b; }
int third(void) { return 7; }
kernel void other(global float *out) { out[0] = minus(1, 1); }
kernel void main_one(global float *out)
{
    struct Pair pair = {1, 2};
    Word word = {4};
    out[0] = 22 / A + minus(10, 1) * 100 + third() / 2 * 1000 + pair.second * 10000 + low(word);
}
"""


@functools.cache
def parts_project():
    return post(source=PARTS, kernel="main_one", **{"global": "1"})["xml"]


@pytest.mark.parametrize(
    "case",
    [
        (("#define A 5", "#define A 5.0f"), 23908.4),
        (("#define A 5", "#define A 1 + 1"), 23927),
        (("minus(const int a, const int b)", "minus(const int b, const int a)"), 22108),
        (("int third", "float third"), 24408),
        (("int second;", "int second;\n    int more;"), 23908),
        (("Pair", "Couple"), 23908),
        (("float real; }", "float real; char bytes[4]; }"), 23908),
        (("return word.whole;", "return word.whole + 1;"), 23909),
        (("out[0] = (float)minus(1, 1)", "out[0] = minus(1, 1) ?: 2"), 23908),
        (("main_one(", "main_one(__global int *more, "), 23908),
    ],
    ids=str,
)
@pytest.mark.sample(3)
def test_an_edit_reaches_the_code_that_depends_on_it(case):
    change, expected = case
    reply = edited(parts_project(), change)
    assert {item["code"] for item in reply["diagnostics"]} <= {"kept-raw"}, reply["diagnostics"]
    assert float(output_of(reply["xml"], warnings=["unused-kernel"]).split()[-1]) == expected


def test_an_edit_that_changes_nothing_keeps_every_block():
    project = example("nbody").read_text()
    assert ids_of(applied(project, ("    ", "\t"))) == ids_of(project)


def test_an_added_extension_is_kept_though_a_comment_names_it():
    pragma = "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n"
    project = applied(
        grid_project(), ("__kernel void add(", "// no cl_khr_fp16\n__kernel void add(")
    )
    assert "// no cl_khr_fp16" in kernel_of(project)
    enabled = applied(project, ("// no cl_khr_fp16", pragma + "// no cl_khr_fp16"))
    assert kernel_of(enabled).count(pragma) == 1
    assert applied(enabled, ("    ", "\t")).count('type="extension') == 1


def test_a_renamed_kernel_is_still_launched():
    xml = applied(grid_project(), ("void add(", "void raise_row("))
    assert ">add<" not in xml and xml.count(">raise_row<") == 2


@pytest.mark.parametrize(
    "project, change, code",
    [
        (grid_project(), ("x * STEP", "x * "), "syntax"),
        (grid_project(), ("row < rows", "row <= rows"), "not-editable"),
        (grid_project(), ("__global int *my_grid", "__global float *my_grid"), "not-editable"),
        (example("pattern_sum").read_text(), ("get_local_id(0)", "0"), "not-editable"),
        (example("ray_caster").read_text(), ("0.5f", "0.4f"), "not-editable"),
    ],
    ids=["syntax", "guard", "header", "pattern", "layout"],
)
def test_an_edit_that_no_block_can_take_changes_nothing(project, change, code):
    reply = edited(project, change)
    assert (reply["ok"], reply["xml"], reply["diagnostics"][0]["code"]) == (False, None, code)


EDITABLE = "matmul_tiled bfs blur heat histogram julia life mandelbrot matmul_naive matrix_sum pi"
EDITABLE += " reduction running_average task_parallel vector_add nbody"


@pytest.mark.parametrize("name", EDITABLE.split())
@pytest.mark.sample(4)
def test_a_comment_in_each_kernel_leaves_its_code_as_it_was(name):
    project = example(name).read_text()
    before = kernel_of(project)
    last_statement = r"(__kernel void (?!fill_random).*?;)(\n(?: +}\n)*}\n)"
    source = re.sub(last_statement, r"\1 // Seen.\2", before, flags=re.S)
    reply = post(source=source, project=project)
    assert reply["ok"] and reply["diagnostics"] == [], reply["diagnostics"]
    after = kernel_of(reply["xml"])
    assert after.count("// Seen.") == source.count("// Seen.") > 0
    code = [re.sub(r"//.*|const |\s", "", text) for text in (before, after)]
    assert code[0] == code[1]
