"""What C says in its own way: unset values, braces, null pointers, qualifiers and part lines."""

import pytest

from support import blocks as b
from support import values as v
from support.blocks import name as n
from support.cases import case, check_case
from support.product import generate, reply_of

ON_EITHER_SIDE = [
    v.unset("x", "int"),
    v.unset_array("squares", "int", 3),
    b.count("k", 0, 3, b.store("squares", [n("k")], n("k") * n("k"))),
    v.group(b.declare("t", 5), v.group(b.array("pair", "int", 2), b.assign("x", n("t") + 2))),
    v.group(b.declare("t", 0.5), v.print_part("%.1f, ", n("t")), v.print_part("")),
    v.print_part("%d%% ", n("x")),
    b.printf("%d", b.element("squares", 2)),
]
ON_BOTH_SIDES = [
    v.unset("zero", "double"),
    v.unset_array("zeros", "int", 2),
    b.show(n("zero")),
    b.show(n("zeros")),
    v.group(*ON_EITHER_SIDE),
    v.group(b.parallel("i", 1, *ON_EITHER_SIDE)),
]

ITEM = b.cast(b.work_item(), "ulong")
POINTERS = [
    v.pointer("p", v.null("int")),
    v.pointer("nothing", v.null("Pair", "PRIVATE")),
    v.pointer("table", v.null("int", "CONSTANT")),
    v.pointer("shared", v.null("int", "LOCAL")),
    b.when(
        b.compare(n("i"), "==", 0),
        [b.assign("p", n("a"))],
        b.compare(n("i"), "==", 1),
        [b.assign("p", v.address(b.element("out", 4)))],
    ),
    b.when(b.compare(n("p"), "!=", v.null("int")), [b.change("sum", v.at("p"))]),
    b.when(b.compare(v.null("Pair", "PRIVATE"), "==", n("nothing")), [b.change("sum", 100)]),
    b.assign("table", n("steps")),
    b.assign("shared", n("tile")),
    b.change("sum", b.invoke("first_or", n("table"), 0) + b.invoke("first_or", v.null("int"), 20)),
    b.change("sum", v.at(n("shared") + n("lane"))),
    b.change("sum", v.field(v.repoint("a", "Pair"), "second") * v.size_of("Pair")),
]
VOLATILES = [
    *[v.hint(text) for text in ("a", "out", "tile", "scratch", "steps", "sum", "count", "on")],
    *[v.hint(text, "RESTRICT") for text in ("a", "out", "scratch", "steps")],
    v.unset_array("own", "float", 4),
    v.unset("whole", "float"),
    *[v.hint("own"), v.hint("whole")],
    v.unload("vstore", v.vector("float4", 1.5), 0, "own"),
    b.store(
        "own",
        [0],
        b.Block("real_function_two_results", {"FUNCTION": "modf"}, X=2.5, TARGET=n("whole")),
    ),
    b.change("sum", b.cast(n("whole") + b.element("own", 0) + b.element("own", 3), "int")),
    b.change("sum", v.lanes(v.load("vload2", n("lane") // 4, "a"), "y")),
    b.store("scratch", [n("lane")], b.choice(n("on"), 1, 0)),
    b.change("sum", b.invoke("last", n("scratch"), n("lane"))),
    b.atomic("add", "out", 5, 1),
    v.atomic_at("add", "count", 1),
]
KERNEL = [
    v.record("Pair", v.has("first", "int"), v.has("second", "int")),
    b.function(
        "first_or",
        "int",
        [v.takes_pointer("from", "int"), b.takes("otherwise", "int")],
        v.hint("from", "RESTRICT"),
        b.returns(b.choice(b.compare(n("otherwise"), "==", 0), v.at("from"), n("otherwise"))),
    ),
    b.function(
        "last",
        "int",
        [b.takes("list", "int", 1), b.takes("at", "uint")],
        v.group(b.returns(b.element("list", n("at")))),
    ),
    b.kernel(
        "k",
        [
            *[b.takes("a", "int", 1), b.takes("out", "int", 1), v.takes_constant("steps", "int")],
            *[b.takes_local("scratch", "int"), b.takes("on", "bool")],
        ],
        b.local_array("tile", "int", 3),
        v.local_variable("count", "int"),
        b.declare("i", ITEM, "ulong"),
        b.declare("lane", b.work_item("get_local_id"), "uint"),
        v.unset("sum", "int"),
        b.assign("sum", b.cast(ITEM * 0, "int")),
        b.store("tile", [n("lane")], 1000),
        b.when(b.compare(n("lane"), "==", 0), [b.assign("count", 0)]),
        b.barrier(),
        *POINTERS,
        *VOLATILES,
        b.store("out", [n("i")], n("sum")),
    ),
    b.array("a", "int", 2, b.numbers("7 2")),
    b.array("out", "int", 6, b.numbers("0 0 0 0 9 0")),
    b.array("steps", "int", 1, b.numbers("3")),
    b.launch("k", 3, n("a"), n("out"), n("steps"), 3, True, group=3),
    b.show(n("out")),
]
SHARED_SUM = 100 + 3 + 20 + 1000 + 2 * 8 + int(2 + 0.5 + 1.5) + 2 + 1

# Each of these names is reserved, so the code spells it otherwise.
RAW_NAMES = [
    b.constant("w", 3),
    b.constant("x", 4),
    b.constant("PLAIN", 5),
    v.constant_array("new", "int", 2, "10 20"),
    *[v.record(text, v.has("n", "int")) for text in ("class", "InStatement", "InValue")],
    v.raw_definition("int scaled(struct class r, int x) { return r.n * w * x + new[1] + PLAIN; }"),
    b.array("out", "int", 1),
    b.parallel(
        "i",
        1,
        v.raw("InStatement s = {2};\nclass r = {s.n};\nout[0] = scaled(r, x);"),
        b.add_to("out", [0], v.raw_value("sizeof(InValue)", "int")),
    ),
    b.show(n("out")),
]

CASES = {
    "unset values, groups and part lines": case(
        *ON_BOTH_SIDES, prints=["0", "0 0", "0.5, 7% 4", "0.5, 7% 4"]
    ),
    "null pointers and qualifiers": case(
        *KERNEL, prints=[f"{SHARED_SUM + 7} {SHARED_SUM + 9} {SHARED_SUM} 0 9 3"]
    ),
    "names in raw text": case(*RAW_NAMES, prints=[str(2 * 3 * 4 + 20 + 5 + 4)]),
}


@pytest.mark.parametrize("name", CASES)
def test_prints(name, tmp_path):
    check_case(CASES[name], tmp_path)


def test_the_kernel_reads_as_c(tmp_path):
    code = generate(b.project(*KERNEL), tmp_path)[1]
    for text in [
        "__global const volatile int *restrict a,",
        "__local volatile int *restrict scratch,",
        "__local volatile int tile[3];",
        "    volatile int sum;",
        "    volatile float own[4];",
        "__global const volatile int *p = 0;",
        "ulong i = get_global_id(0);",
        "(ulong)get_global_id(0) * 0",
        "*(shared + lane)",
        "out[i] = sum;",
        "    {\n        return list[at];\n    }",
    ]:
        assert text in code


def test_a_check_and_a_trace_change_nothing():
    program = b.project(*KERNEL, *ON_BOTH_SIDES)
    lines = [line for name in list(CASES)[1::-1] for line in CASES[name]["lines"]]
    for command, *flags in [("run", "--checked"), ("trace", "--item", 0)]:
        reply = reply_of(command, program, *flags)
        assert (reply["diagnostics"], reply["stdout"].splitlines()) == ([], lines), reply
        assert reply["build_log"] == {"host": "", "kernel": ""}
    events = [(each["name"], each["text"]) for each in reply["trace"]["events"]]
    assert [text for name, text in events if name == "p"] == ["null", "&a[0]"]


def test_a_check_names_what_was_not_set():
    odd = b.compare(n("i") % 2, "==", 1)
    # These start unset too, but are set in time.
    sound = [
        *[v.unset("one", "int"), v.unset("j", "int"), v.unset_array("other", "int", 1)],
        b.when(odd, [b.assign("one", 1)], [b.assign("one", 1)]),
        *[b.assign("j", 0), b.store("other", [0], 0), b.store("out", [2], b.element("other", 0))],
    ]
    first, both = b.element("list", n("j")), n("x") + b.element("list", 1)
    faults = [
        ("“x” that was never set. Set it", [b.change("x", n("one"))], n("x")),
        ("“x” that", [b.when(odd, [b.assign("x", 1)]), b.declare("y", n("x") * n("one"))], n("y")),
        ("“list” that was never set. Set every", [b.assign("x", first)], n("x")),
        ("“inner” that", [], b.invoke("forgets")),
        ("“list” that", [b.assign("x", 1)], both),
        ("follows a null pointer", [v.pointer("p", v.null("int"))], b.element("p", 1)),
        ("uses “out[4000000000]”", [], b.element("out", b.cast(n("i"), "uint") + 4000000000)),
    ]
    loops = [
        b.parallel(
            "i",
            1,
            *[*sound, v.unset("x", "int"), v.unset_array("list", "int", 2), *steps],
            b.store("out", [0], value),
        )
        for _, steps, value in faults
    ]
    forgets = b.function("forgets", "int", [], v.unset("inner", "int"), b.returns(n("inner")))
    reply = reply_of("run", b.project(forgets, b.array("out", "int", 3), *loops), "--checked")
    warning, *found = reply["diagnostics"]
    assert (warning["severity"], warning["code"]) == ("warning", "out-of-bounds")
    assert [each["code"] for each in found] == ["uninitialised"] * 5 + ["out-of-bounds"] * 2, found
    for (words, _, _), each in zip(faults, found):
        assert words in each["message"]
