"""Raw text in a kernel whose barrier may be skipped: PoCL up to 6 runs it masked, or refuses it."""

import json
import xml.etree.ElementTree as tree

import pytest

from run.test_driver_faults import (
    AFTER_SKIPPED_BARRIER,
    SKIPPED_BARRIER,
    SYSTEMS_POCL,
    own_pocl,
    printed,
    project_of,
)
from run.test_packs import carrying, odd_numbers
from support import blocks as b
from support import host as h
from support import values as v
from support.blocks import name as n
from support.product import blockcl, generate, reply_of

FLAGS = [[], ["--unchecked"]]
ALWAYS = b.compare(n("one"), ">", 0)
BARRIER_IN_BRANCH = b.when(ALWAYS, [b.barrier()])


def project(*statements, beside=()):
    takes = [b.takes("a", "int", 1), b.takes("one", "int")]
    return b.project(
        *beside,
        b.array("a", "int", 4),
        b.kernel("work", takes, *statements, b.store("a", [b.work_item()], 7)),
        b.here(b.launch("work", 4, n("a"), 1, group=4)),
        b.show(n("a")),
    )


@pytest.mark.any_device
@pytest.mark.parametrize("flags", FLAGS)
@pytest.mark.parametrize(
    "text",
    [
        "own /* is ours */ += 5;",
        "for (;;) { int work_group_size = 5; own += work_group_size; break; }",
        "switch (one) { case 1: own += 5; break; default: own = 0; }",
        "#pragma unroll\nfor (int k = 0; k < 5; k++) do { own++; } while (0);",
        "{ int five = 5; own = own + five; } // return",
        "if (one) own += 5; else own *= 2; mem_fence(CLK_LOCAL_MEM_FENCE);",
    ],
)
def test_whole_statements_are_masked_with_the_rest(text, flags):
    source = SKIPPED_BARRIER.replace("    if (l % 2 == 0) {", "    own = 424242; if (l % 2 == 0) {")
    reply = reply_of("run", with_raw_for_marker(project_of(source), text), *flags)
    assert (reply["stdout"], reply["stderr"]) == (printed(AFTER_SKIPPED_BARRIER + 5), ""), reply


def with_raw_for_marker(xml, text):
    """Turns the statement that stores 424242 into raw text."""
    root = tree.fromstring(xml)
    [statement] = [
        block
        for block in root.findall(".//{*}block")
        if any(field.text == "424242" for field in block.findall("{*}value/*/{*}field"))
    ]
    statement[:] = statement.findall("{*}next")
    statement.set("type", "raw_statement")
    tree.SubElement(statement, statement.tag.replace("block", "field"), name="TEXT").text = text
    return tree.tostring(root, encoding="unicode")


@pytest.mark.any_device
def test_a_barrier_that_only_some_reach_is_found_beside_raw_text():
    some = b.when(b.compare(b.work_item(), "<", n("one")), [b.barrier().set(id="barrier")])
    reply = reply_of("run", project(v.raw("a[get_global_id(0)] = 1;"), some))
    errors = [each for each in reply["diagnostics"] if each["severity"] == "error"]
    assert [each["block"] for each in errors] == ["barrier"], reply


@pytest.mark.any_device
@pytest.mark.parametrize("flags", FLAGS)
def test_a_block_of_a_pack_is_masked_with_its_body(flags):
    add = b.store("a", [b.work_item()], b.element("a", b.work_item()) + n("odd"))
    is_even = b.compare(b.work_item() % 2, "==", 0)
    xml = carrying(
        b.array("a", "int", 4),
        b.kernel(
            "work",
            [b.takes("a", "int", 1), b.takes("one", "int")],
            BARRIER_IN_BRANCH,
            b.when(is_even, [b.stop()]),
            odd_numbers("odd", 8, add),
        ),
        b.launch("work", 4, n("a"), 1, group=4),
        b.show(n("a")),
    )
    reply = reply_of("run", xml, *flags)
    assert (reply["stdout"], reply["stderr"]) == ("0 16 0 16\n", ""), reply


def using(definition, *statements):
    return project(*statements, beside=[v.raw_definition(definition)])


WAITING_FUNCTION = "void meet(void) { barrier(CLK_LOCAL_MEM_FENCE); }\n"
NO_OBSTACLES = {
    "a declaration in a branch": project(BARRIER_IN_BRANCH, b.when(ALWAYS, [v.raw("int t = 7;")])),
    "a macro that acts": using("#define INC(x) ((x)++)", BARRIER_IN_BRANCH, v.raw("INC(one);")),
    "a function that is not called": using(WAITING_FUNCTION, BARRIER_IN_BRANCH, v.raw("one++;")),
    "a barrier after a choice": using(
        WAITING_FUNCTION, v.raw("one = one ? 2 : 3; while (one && a) { meet(); one--; }")
    ),
    "a macro that ends its branch": using(
        "#define BUMP(x) if (x) x++", v.raw("BUMP(one);"), b.barrier()
    ),
    "a barrier after a branch": project(v.raw("if (one) one++; barrier(CLK_LOCAL_MEM_FENCE);")),
}


@pytest.mark.sanitized
@pytest.mark.parametrize("name", NO_OBSTACLES)
def test_what_is_no_obstacle(name):
    reply = reply_of("run", NO_OBSTACLES[name], env=SYSTEMS_POCL)
    assert (reply["ok"], reply["stdout"], reply["stderr"]) == (True, "7 7 7 7\n", ""), reply


@pytest.mark.sanitized
@pytest.mark.parametrize("text", ["${", "x = ${A;", "#", "#define", "#define A(", "f((", "/*", '"'])
def test_text_that_is_cut_off_is_left_to_the_driver(text, tmp_path):
    _, kernel = generate(using(text, BARRIER_IN_BRANCH, v.raw(text)), tmp_path)
    assert kernel.count(text) >= 2


@pytest.mark.any_device
def test_a_barrier_that_a_macro_hides_is_not_taken_for_a_race():
    own = b.work_item()
    xml = using(
        MADE_BY_MACRO,
        *(b.local_array("tile", "int", 4), b.store("tile", [own], own), v.raw("meet();")),
        b.assign("one", b.element("tile", 3 - own)),
    )
    reply = reply_of("run", xml)
    assert (reply["ok"], reply["stdout"]) == (True, "7 7 7 7\n"), reply


def declaring(text):
    return project(v.raw(text), BARRIER_IN_BRANCH, v.raw("(void)x;"))


def skipping_a_round(*beside):
    rounds = [BARRIER_IN_BRANCH, v.raw("if (one) NEXT;"), b.assign("one", 0)]
    return project(b.count("k", 0, 3, *rounds), beside=beside)


def calling(definition):
    return using(definition, b.when(ALWAYS, [v.raw("meet();")]))


MADE_BY_MACRO = "#define MAKE(name) void name(void) { barrier(CLK_LOCAL_MEM_FENCE); }\nMAKE(meet)"
TWO_HEADS = "#ifdef WIDE\nint f(long x) {\n#else\nint f(int x) {\n#endif\nreturn x; }\n"
OBSTACLES = {
    "a declaration": declaring("int /* seven */ x = 7;"),
    "a pointer": declaring("one++; int *x = &one;"),
    "an attribute": declaring("__attribute__((aligned(16))) int x = 7;"),
    "a return": project(v.raw("if (one < 0) return;"), b.barrier()),
    "a barrier": project(b.when(ALWAYS, [v.raw("barrier(CLK_LOCAL_MEM_FENCE);")])),
    "a branch with its barrier": project(v.raw("if (one) { barrier(CLK_LOCAL_MEM_FENCE); }")),
    "a function that waits": using(
        "#define SYNC meet()\n" + WAITING_FUNCTION, b.when(ALWAYS, [v.raw("SYNC;")])
    ),
    "a function with an attribute": calling(WAITING_FUNCTION.replace("{", "__attribute__(()) {")),
    "a function that a macro makes": calling(MADE_BY_MACRO),
    "a function after one with two heads": calling(TWO_HEADS + WAITING_FUNCTION),
    "a choice": using(WAITING_FUNCTION, v.raw("one > 0 ? meet() : (void)0;")),
    "a macro that tests": using(
        "#define WHEN(c) if (c)\n" + WAITING_FUNCTION, v.raw("WHEN(one) { meet(); }")
    ),
    "a branch that text opens": project(v.raw("if (one) {"), b.barrier(), v.raw("}")),
    "a kernel that text calls": project(
        v.raw("inner(one);"), beside=[b.kernel("inner", [b.takes("one", "int")], BARRIER_IN_BRANCH)]
    ),
    "half a statement": project(v.raw("if (one) {"), BARRIER_IN_BRANCH, v.raw("}")),
    "half a loop": project(BARRIER_IN_BRANCH, v.raw("do { one++; }"), v.raw("while (one < 7);")),
    "a macro that jumps": skipping_a_round(v.raw_definition("#  define NEXT continue")),
    "an option that jumps": skipping_a_round(h.build_options("-DNEXT=continue")),
    "a macro that declares": using(
        "#define MAKE(name) int name = 0", v.raw("MAKE(x);"), BARRIER_IN_BRANCH, v.raw("(void)x;")
    ),
    "a build option": project(BARRIER_IN_BRANCH, beside=[h.build_options("-Dgroups=2")]),
}


@pytest.mark.parametrize("obstacle", OBSTACLES)
def test_what_cannot_be_masked_is_refused_by_the_name_of_the_driver(obstacle):
    [device] = json.loads(blockcl("devices", "--json", env=SYSTEMS_POCL).stdout)["devices"]
    version = int(device["properties"]["CL_DRIVER_VERSION"].split(".")[0])
    if version >= 7:
        pytest.skip("This PoCL needs no masks")
    cause = f'PoCL {version} may give wrong results for the kernel "work",'
    checked, bare = (reply_of("run", OBSTACLES[obstacle], *f, env=SYSTEMS_POCL) for f in FLAGS)
    [error] = [each for each in checked["diagnostics"] if each["severity"] == "error"]
    assert (error["code"], error["block"], checked["stdout"]) == ("no-feature", "here", "")
    assert error["message"].startswith(cause)
    assert (bare["ok"], bare["stdout"]) == (True, "7 7 7 7\n")
    assert "note: " + cause in bare["stderr"]


@pytest.mark.parametrize("obstacle", OBSTACLES)
def test_pocl_7_runs_it(obstacle):
    reply = reply_of("run", OBSTACLES[obstacle], env=own_pocl())
    assert (reply["ok"], reply["stdout"]) == (True, "7 7 7 7\n"), reply
