"""Apply keeps the blocks whose code an edit has left alone, and they mean what the text says."""

import json
import re

import pytest

from support import blocks as b
from support.applying import apply_changes, blocks_by_id, code_of, order_of, touched
from support.blocks import name as n
from support.product import ROOT, example, output_of, reply_of

pytestmark = pytest.mark.sanitized

PACK = (ROOT / "tests" / "fixtures" / "pack_format_1.json").read_text()


def program(*body, beside=(), element="int"):
    """Runs the body once, and prints the four elements of `a`."""
    return b.project(
        *beside,
        b.array("a", element, 4),
        b.kernel("k", [b.takes("a", element, 1), b.takes("x", "int")], *body),
        b.launch("k", 1, n("a"), 7),
        b.show_arrays("a"),
        loose=[b.Block("raw_pack", {"PACK": PACK})],
    )


def named(key, block):
    return b.value_block(block).set(id=key)


def put(index, value):
    return b.store("a", [index], value)


def off(key):
    return named(key, put(3, 99)).set(disabled="true")


def check(project, *changes, gives, changed=None, kept=(), warnings=()):
    """`changed` has the ids of all blocks that may differ, or `kept` those of some that may not."""
    reply = apply_changes(project, *changes)
    assert reply["ok"] and [item["code"] for item in reply["diagnostics"]] == list(warnings), reply
    assert changed is None or touched(project, reply["xml"]) == set(changed)
    assert set(kept) <= blocks_by_id(project).keys() - touched(project, reply["xml"])
    printed = output_of(reply["xml"], warnings=[each for each in warnings if each != "kept-raw"])
    assert [float(word) for word in printed.split()[2:]] == gives
    return reply["xml"]


def types_in(xml):
    return [block[1]["type"] for block in blocks_by_id(xml).values()]


def test_disabled_blocks_stay_where_they_were():
    branch = b.when(b.compare(n("x"), ">", 0), [off("inner")], [put(2, 5), off("last")])
    project = program(off("first"), put(0, named("one", 1)), off("second"), branch)
    changes = [("= 1;", "= 2; a[1] = 3;"), ("x > 0) {", "x > 0) { a[2] = 4;")]
    xml = check(project, *changes, changed=["one"], gives=[2, 3, 4, 0])
    ids = blocks_by_id(project)
    assert order_of(xml, ids) == order_of(project, ids)


def test_a_disabled_block_outlives_the_branch_around_it():
    project = program(put(0, 1), b.when(b.compare(n("x"), ">", 0), [put(1, 2), off("off")]))
    xml = check(project, ("if (x > 0) {\n        a[1] = 2;\n    }", ""), gives=[1, 0, 0, 0])
    _, attributes, _, place = blocks_by_id(xml)["off"]
    assert attributes["disabled"] == "true" and place is None


def with_pack_blocks():
    fields = {"OP": "*", "SCALE": 3, "NEGATED": "FALSE"}
    operands = {"A": n("x"), "B": named("two", 2)}
    return program(
        named("byte", b.Block("declare_byte", {"NAME": "level"}, VALUE=named("start", 250))),
        named("more", b.change("level", 10)),
        named("set", put(0, named("use", n("level")))),
        b.Block(
            "odd_numbers",
            {"EACH": "odd"},
            LIMIT=named("limit", 6),
            DO=[b.add_to("a", [1], named("odd", n("odd")))],
        ).set(id="loop"),
        put(2, b.cast(named("sum", b.Block("combine", fields, **operands)), "int")),
        b.declare("y", 8),
        b.Block("exchange", A=n("y"), B=b.element("a", 3)),
        b.change("y", b.Block("second", LIST=b.Block("array_whole", {"ARRAY": "a"}))),
        b.add_to("a", [3], n("y")),
    )


@pytest.mark.parametrize(
    "changes, changed, gives",
    [
        ([("a[3] += y;", "a[3] += y; a[3]++;")], [], [4, 9, 42, 18]),
        ([("= 250", "= 251")], ["start"], [5, 9, 42, 17]),
        ([("end = 6", "end = 8")], ["limit"], [4, 16, 42, 24]),
        ([("a[1] += odd;", "a[1] += odd; a[0] += odd;")], [], [13, 9, 42, 17]),
        ([("2.0f * 3", "4.0f * 3")], ["two"], [4, 9, 84, 17]),
        ([("2.0f * 3", "2.0f * 5")], ["sum"], [4, 9, 70, 17]),
        ([("level", "low")] * 3, ["byte", "more", "use"], [4, 9, 42, 17]),
    ],
    ids=["beside", "socket", "limit", "body", "value", "field", "name"],
)
def test_a_packs_blocks_stay(changes, changed, gives):
    check(with_pack_blocks(), *changes, changed=changed, gives=gives)


@pytest.mark.parametrize(
    "change, gives",
    [(("odd += 2", "odd += 3"), [4, 5, 42, 13]), (("+= odd;", "+= end;"), [4, 18, 42, 26])],
    ids=["text", "own variable"],
)
def test_a_packs_block_gives_way_to_an_edit_of_its_own_text(change, gives):
    xml = check(with_pack_blocks(), change, kept=["byte", "sum"], gives=gives)
    assert "odd_numbers" not in types_in(xml)


def test_the_text_that_a_pack_puts_at_the_top_can_go_but_not_change():
    helper = "int seven(void) { return 7; }"
    project = program(put(0, named("use", b.Block("second", LIST=n("a")))), put(1, 1))
    project = project.replace("#define SECOND(p) p[1]", helper)
    project = project.replace("SECOND(${LIST})", "seven() + ${LIST}[0]")
    reply = apply_changes(project, ("return 7", "return 8"))
    assert (reply["xml"], reply["diagnostics"][0]["code"]) == (None, "not-editable")
    check(project, ("= 1;", "= 2;"), kept=["use"], gives=[7, 2, 0, 0])
    check(project, (helper, ""), ("seven()", "3"), gives=[3, 1, 0, 0])


def with_function_block():
    """scaled(v) is helper(v) + 3, in blocks of the pack."""
    use = named("use", b.Block("scaled", X=named("x", n("x"))))
    return program(put(0, use), named("other", put(1, named("one", 1))))


def test_a_block_made_from_a_function_stays_and_can_be_used_again():
    project = with_function_block()
    of_7, of_8 = (
        float(output_of(program(put(0, b.Block("scaled", X=value)))).split()[2]) for value in (7, 8)
    )
    check(project, ("= 1;", "= 2;"), changed=["one"], gives=[of_7, 2, 0, 0])
    changes = [("block(x);", "block(x + 1);"), ("= 1;", "= scaled_block(7);")]
    xml = check(project, *changes, changed=["x", "one"], gives=[of_8, of_7, 0, 0])
    assert types_in(xml).count("scaled") == 2 and "function_define" not in types_in(xml)


def test_a_block_made_from_a_function_can_be_deleted_with_its_code():
    project = with_function_block()
    code = code_of(project)["kernel"]
    definitions = code[code.index("#define") : code.index("__kernel")]
    changes = [(definitions, ""), ("scaled_block(x)", "5")]
    check(project, *changes, changed=["use", "x"], gives=[5, 1, 0, 0])


def test_a_packs_function_may_take_an_array_and_launch_a_kernel():
    takes_list = [b.takes("list", "int", 1)]
    last = b.returns(b.element("list", b.size("list") - 1))
    ones = b.parallel("i", 4, b.store("list", [n("i")], 1))
    bodies = {
        "last": b.function("f", "int", takes_list, last),
        "ones": b.function("f", "void", takes_list, ones),
    }
    blocks = [
        {
            "type": key,
            "message0": "%1",
            "args0": [{"type": "input_value", "name": "LIST"}],
            "output" if key == "last" else "previousStatement": None,
            **({"nextStatement": None} if key == "ones" else {}),
            "body": {"function": "f", "xml": b.project(routine)},
        }
        for key, routine in bodies.items()
    ]
    pack = json.dumps({"format": 1, "name": "p", "blocks": blocks})
    project = b.project(
        b.array("a", "int", 4),
        b.Block("ones", LIST=n("a")),
        b.parallel("i", 1, put(0, b.Block("last", LIST=n("a")) + named("five", 5))),
        b.show_arrays("a"),
        loose=[b.Block("raw_pack", {"PACK": pack})],
    )
    check(project, ("+ 5", "+ 6"), changed=["five"], gives=[7, 1, 1, 1])
    assert apply_changes(project, ("] = 1;", "] = 2;"))["diagnostics"][0]["code"] == "not-editable"


def test_the_function_inside_a_packs_block_cannot_be_edited():
    reply = apply_changes(with_function_block(), ("return ", "return 1 + "))
    found = reply["diagnostics"][0]
    assert (reply["xml"], found["code"], found["block"]) == (None, "not-editable", "use")


def test_a_tuned_constant_keeps_its_choices():
    tuned = named("tuned", b.Block("tune_number", {"VALUE": 16, "CHOICES": "4 8 16 32"}))
    project = program(put(0, n("TILE")), beside=[b.constant("TILE", tuned)])
    for value in (8, 24):
        change = ("TILE 16", f"TILE {value}")
        xml = check(project, change, changed=["tuned"], gives=[value, 0, 0, 0])
        assert ">4 8 16 32<" in xml and f'"VALUE">{value}<' in xml
    check(project, ("TILE 16", "TILE 16 // A side."), kept=["tuned"], gives=[16, 0, 0, 0])


def test_layouts_stay_when_a_constant_changes():
    project = example("ray_caster").read_text()
    reply = apply_changes(project, ("FAR 100.0f", "FAR 50.0f"))
    (changed,) = touched(project, reply["xml"])
    assert blocks_by_id(project)[changed][1]["type"] == "math_number"
    assert code_of(reply["xml"])["kernel"] == code_of(project)["kernel"].replace("100.0f", "50.0f")


def with_own_spellings():
    return program(
        b.declare("my sum", 0),
        named("repeat", b.repeat(named("times", 3), b.change("my sum", named("step", 2)))),
        b.loop(b.compare(n("my sum"), ">", named("nine", 9)), b.change("my sum", 5), mode="UNTIL"),
        named("group", b.Block("scope_group", DO=[b.declare("t", 5), put(1, named("t", n("t")))])),
        b.Block("raw_statement", {"TEXT": "a[2] = 3; // Raw."}),
        put(0, n("my sum")),
    )


@pytest.mark.parametrize(
    "change, changed, gives",
    [
        (("count < 3", "count < 6"), ["times"], [12, 5, 3, 0]),
        (("+= 2", "+= 4"), ["step"], [12, 5, 3, 0]),
        (("> 9", "> 12"), ["nine"], [16, 5, 3, 0]),
        (("= t;", "= t + my_sum;"), ["t"], [11, 16, 3, 0]),
        (("+= 2", "+= count"), None, [13, 5, 3, 0]),
        (("a[2] = 3;", "a[2] = 3; a[3] = my_sum;"), [], [11, 5, 3, 11]),
    ],
    ids=str,
)
@pytest.mark.sample(2)
def test_blocks_that_code_spells_otherwise_stay_while_they_can(change, changed, gives):
    check(with_own_spellings(), change, changed=changed, gives=gives)


@pytest.mark.parametrize(
    "change, kept, gives",
    [
        (("j * 2", "j * 3"), ["list", "fill"], [0, 3, 6, 0]),
        (("j = 0", "j = 1 - 1"), ["twice"], [0, 2, 4, 0]),
    ],
    ids=["formula", "loop"],
)
def test_the_formula_that_fills_a_private_array_stays(change, kept, gives):
    fill = named("fill", b.formula("j", named("twice", n("j") * 2)))
    copy = b.count("i", 0, 3, put(n("i"), b.element("list", n("i"))))
    project = program(named("list", b.array("list", "int", 3, fill)), copy)
    reply = apply_changes(project, change)
    assert set(kept) - {"twice"} <= blocks_by_id(project).keys() - touched(project, reply["xml"])
    assert set(kept) <= blocks_by_id(reply["xml"]).keys() and reply["diagnostics"] == []
    assert [float(word) for word in output_of(reply["xml"]).split()[2:]] == gives


def test_raw_text_that_needs_a_size_leaves_the_other_indices_alone():
    project = example("heat").read_text()
    reply = apply_changes(project, ("bool inner_row", "int wide = columns ?: 1; bool inner_row"))
    assert "kept-raw" in [item["code"] for item in reply["diagnostics"]]
    assert touched(project, reply["xml"]) == set() and code_of(reply["xml"])["ok"]
    assert reply_of("run", reply["xml"])["stdout"] == output_of(project)


def test_a_new_use_of_a_hidden_name_means_the_outer_one():
    project = program(b.count("i", 0, 2, b.count("i", 0, 3, b.add_to("a", [0], n("i")))))
    change = ("+= i_2;", "+= i_2; a[1] += i; a[2] += 10 * i_2;")
    check(project, change, changed=[], gives=[6, 3, 60, 0], warnings=["hidden-name"])


def test_a_new_declaration_hides_the_old_one():
    use = n("my sum", "outer")
    project = program(named("outer", b.declare("my sum", 1)), b.repeat(1, put(0, use)), put(1, use))
    check(project, ("a[0] =", "int my_sum = 2; a[0] ="), kept=["outer"], gives=[2, 1, 0, 0])


@pytest.mark.parametrize(
    "change, gives",
    [
        (("int v = 5", "float v = 5.5f"), [11, 3.5, 0, 0]),
        (("(float)x / 2.0f", "x / 2"), [10, 3, 0, 0]),
        (("int w = v * 2", "int w = v * 2.5f"), [12, 3.5, 0, 0]),
        (("int v = 5", "float v = 5.25f"), [10, 3.5, 0, 0]),
    ],
    ids=str,
)
def test_a_block_that_stays_keeps_its_type(change, gives):
    body = [b.declare("v", 5), b.declare("w", n("v") * 2), put(0, n("w")), put(1, n("x") / 2)]
    reply = apply_changes(program(*body, element="float"), change)
    printed = output_of(reply["xml"], warnings=[item["code"] for item in reply["diagnostics"]])
    assert [float(word) for word in printed.split()[2:]] == gives


def test_comments_stay_with_their_blocks():
    value = named("value", n("x").commented("Of the value."))
    project = program(named("set", put(0, value + 1).commented("One.\n\nTwo.")))
    check(project, ("x + 1", "x + 1 + 1"), kept=["set", "value"], gives=[9, 0, 0, 0])
    xml = check(project, ("Two.", "Three."), changed=["set"], gives=[8, 0, 0, 0])
    assert code_of(xml)["kernel"].count("Of the value.") == 1 and "One.\nThree.<" in xml
    xml = check(project, ("// Of the value.", ""), changed=["value"], gives=[8, 0, 0, 0])
    assert "Of the value" not in xml


def test_a_statement_of_another_kind_takes_over_the_place_and_the_looks():
    statement = named("set", put(named("zero", 0), named("five", 5)))
    project = program(statement.commented("Why.").set(collapsed="true"))
    xml = check(project, ("a[0] = 5", "a[0] += 5"), changed=["set", "five"], gives=[5, 0, 0, 0])
    _, attributes, own, _ = blocks_by_id(xml)["set"]
    assert attributes["collapsed"] == "true" and ("comment", [], "Why.") in own


def test_hints_stay_where_they_were():
    hint = named("hint", b.Block("memory_hint", {"VAR": "a", "HINT": "RESTRICT"}))
    group = b.Block("kernel_group_hint", {"HINT": "work_group_size_hint"}, SHAPE=named("size", 1))
    project = program(put(0, named("one", 1)), hint, put(1, 2), group)
    xml = check(project, ("= 1;", "= 3;"), ("hint(1", "hint(4"), gives=[3, 2, 0, 0])
    ids = blocks_by_id(project)
    assert touched(project, xml) == {"one", "size"} and order_of(xml, ids) == order_of(project, ids)
    xml = check(project, ("restrict ", ""), gives=[1, 2, 0, 0])
    assert touched(project, xml) == {"hint"}


def test_an_edit_inside_a_case_keeps_the_others():
    cases = [b.case(7, put(0, named("one", 1)), off("off")), b.case(None, put(1, 2))]
    check(program(b.switch(n("x"), *cases)), ("= 1;", "= 3;"), changed=["one"], gives=[3, 0, 0, 0])


def test_a_function_keeps_its_parameters_and_its_calls():
    parameters = [named("p", b.takes("the left", "int")).commented("Kept."), b.takes("q", "int")]
    minus = b.function("my minus", "int", parameters, off("off"), b.returns(n("the left") - n("q")))
    project = program(put(0, b.invoke("my minus", 10, 1)), beside=[minus])
    change = ("int the_left, const int q", "int q, const int the_left")
    check(project, change, changed=[], gives=[-9, 0, 0, 0])


def test_an_edited_raw_definition_keeps_its_block():
    text = {"SIDE": "DEVICE", "TEXT": "typedef union { int i; float f; } Word;"}
    raw = named("raw", b.Block("raw_definition", text).commented("Why.")).set(collapsed="true")
    project = program(put(0, 1), beside=[raw])
    change = ("f; }", "g; }")
    xml = check(project, change, changed=["raw"], gives=[1, 0, 0, 0], warnings=["kept-raw"])
    assert blocks_by_id(xml)["raw"][1] == blocks_by_id(project)["raw"][1]
    assert code_of(xml)["kernel"].count("// Why.") == 1


def test_a_project_without_ids_in_its_kernel_is_edited_too():
    project = program(b.declare("v", 2), put(0, n("v")), off("b99"), put(1, 1))
    project = re.sub(r'(type="(?!kernel_define)\w+") id="b\d+"', r"\1", project)
    reply = apply_changes(project, ("= 1;", "= 3;"))
    assert output_of(reply["xml"]).split()[2:] == ["2", "3", "0", "0"]
    assert reply["xml"].count("array_set") == 3 and ">99<" in reply["xml"]


ROWS = """kernel void k(global const float *m, global float *out, int w, int h) {
    int y = get_global_id(0);
    if (y < h) for (int x = 0; x < w; x++) out[y * w + x] = m[y * w + x] + 1;
}"""
PLANE = """kernel void k(global const float *m, global float *out, int w, int h) {
    int x = get_global_id(0), y = get_global_id(1);
    if (x < w && y < h) out[y * w + x] = m[y * w + x] + 1;
}"""


@pytest.mark.parametrize(
    "source, changes, words",
    [
        (ROWS, [("id(0)", "id(1)")], ["global size"]),
        (PLANE, [("id(0)", "id(2)"), ("id(1)", "id(0)"), ("id(2)", "id(1)")], ["“h,w”, and no"]),
        (PLANE, [("out[y * w + x]", "out[x * h + y]")], ["“out” with the size “w,h”"]),
        (PLANE, [("int h)", "int h, global int *z)"), ("+ 1", "+ z[y * w + x] + 1")], ["“z”"]),
        (PLANE, [("int h)", "int rows)"), ("y < h", "y < rows"), ("+ 1", "+ 2")], []),
    ],
)
def test_an_edit_that_needs_other_sizes_says_so_on_the_launch(source, changes, words):
    reply = apply_changes(reply_of("import", source, "-o", "-")["xml"], *changes)
    assert reply["ok"] and len(reply["diagnostics"]) == len(words), reply["diagnostics"]
    for item, wanted in zip(reply["diagnostics"], words):
        assert item["code"] == "guessed-size" and wanted in item["message"]
        assert blocks_by_id(reply["xml"])[item["block"]][1]["type"] == "kernel_launch"
