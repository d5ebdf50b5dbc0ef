"""Programs of Blockly's standard blocks. Blockly's own generator gives their expected output."""

from support import blocks as b
from support.blocks import Block, number


def get(text):
    return Block("variables_get", {"VAR": text})


def put(text, value):
    return Block("variables_set", {"VAR": text}, VALUE=value)


def bump(text, delta):
    return Block("math_change", {"VAR": text}, DELTA=delta)


def append(text, value):
    return Block("text_append", {"VAR": text}, TEXT=value)


def count(text, first, last, step, *body):
    return Block("controls_for", {"VAR": text}, FROM=first, TO=last, BY=step, DO=body)


def each(text, items, *body):
    return Block("controls_forEach", {"VAR": text}, LIST=items, DO=body)


def items(*values):
    return Block("lists_create_with", mutation={"items": len(values)}, **b.numbered("ADD", values))


def item(source, where, at=None):
    fields = {"MODE": "GET", "WHERE": where}
    return Block("lists_getIndex", fields, {"at": str(at is not None).lower()}, VALUE=source, AT=at)


def edit(source, mode, where, value, at=None):
    fields = {"MODE": mode, "WHERE": where}
    return Block(
        "lists_setIndex", fields, {"at": str(at is not None).lower()}, LIST=source, AT=at, TO=value
    )


def with_arguments(block, names):
    block.arguments = names.split()
    return block


def procedure(text, parameters, *body, result=None):
    block_type = "procedures_defnoreturn" if result is None else "procedures_defreturn"
    return with_arguments(
        Block(block_type, {"NAME": text}, {}, STACK=body, RETURN=result), parameters
    )


def call(text, parameters="", *arguments, block_type="procedures_callreturn"):
    block = Block(block_type, mutation={"name": text}, **b.numbered("ARG", arguments))
    return with_arguments(block, parameters)


def do(text, parameters="", *arguments):
    return call(text, parameters, *arguments, block_type="procedures_callnoreturn")


def leave_if(condition, value=None):
    return Block(
        "procedures_ifreturn",
        mutation={"value": int(value is not None)},
        CONDITION=condition,
        VALUE=value,
    )


def trace(loop):
    return [put("log", ""), loop, b.show(get("log"))]


def note(value):
    return append("log", b.join(value, " "))


def tests_of(value):
    kinds = ["EVEN", "ODD", "PRIME", "WHOLE", "POSITIVE", "NEGATIVE"]
    return items(
        *[
            Block(
                "math_number_property",
                {"PROPERTY": kind},
                {"divisor_input": "false"},
                NUMBER_TO_CHECK=value,
            )
            for kind in kinds
        ]
    )


PLACES = [("FROM_START", 2), ("FROM_END", 2), ("FIRST", None), ("LAST", None)]

PROGRAMS = {
    "standard loops": b.project(
        *trace(count("i", 5, 1, 2, note(get("i")))),
        *trace(count("i", 1, 3, -1, note(get("I")))),
        b.show(get("i")),
        put("end", 6),
        *trace(
            count("k", number(1) + 0, get("end"), number(1) / 2, note(get("k")), bump("end", -1))
        ),
        *trace(count("k", get("end") * 3, 0, get("end"), note(get("k")), bump("k", -1))),
        *trace(each("x", items("a", "é"), note(get("x")))),
        *trace(count("x", 1, 2, None, count("y", 1, get("x"), 1, note(get("x") * get("y"))))),
        put("É", 4),
        *trace(b.repeat(get("é"), note(get("É")), bump("é", -1))),
        *trace(Block("controls_repeat", {"TIMES": 2}, DO=[note(True)])),
    ),
    "standard lists": b.project(
        put("list", Block("lists_create_empty")),
        put("alias", get("list")),
        do("fill", "into", get("alias")),
        *[
            block
            for mode in ("SET", "INSERT")
            for k, (where, at) in enumerate(PLACES)
            for block in (edit(get("list"), mode, where, f"{mode}{k}", at), b.show(get("alias")))
        ],
        *[b.show(item(get("list"), where, at)) for where, at in PLACES],
        each("x", get("list"), edit(get("list"), "INSERT", "LAST", get("x"))),
        b.show(Block("lists_length", VALUE=get("list"))),
        b.show(Block("lists_repeat", ITEM="ab", NUM=2.5)),
        b.show(Block("lists_isEmpty", VALUE=items())),
        b.show(Block("text_length", VALUE="é😀")),
        b.show(b.compare("a", "==", "a")),
        b.show(
            b.compare(item(get("list"), "FIRST"), "!=", b.choice(False, "x", b.join("INSERT", 2)))
        ),
        procedure("fill", "into", b.repeat(4, edit(get("into"), "INSERT", "LAST", "-"))),
    ),
    "standard procedures": b.project(
        put("n", "global"),
        b.show(call("fib", "n", 15)),
        b.show(get("n")),
        b.show(b.join(call("next"), get("counter"), call("next"), get("counter"))),
        count("i", 1, 9, 1, do("skip"), b.show(get("i"))),
        procedure(
            "fib",
            "n",
            leave_if(b.compare(get("n"), "<", 2), get("n")),
            result=call("fib", "n", get("n") - 1) + call("fib", "n", get("n") - 2),
        ),
        procedure("next", "", bump("counter", 1), result=get("counter") * 10),
        procedure("skip", "", leave_if(b.compare(get("i"), ">", 4)), count("i", get("i"), 3, 1)),
    ),
    "standard maths": b.project(
        each(
            "x",
            items(-3, -2.5, -0.4, 0, 1, 2, 2.5, 9, 97),
            b.show(tests_of(get("x"))),
            b.show(
                items(
                    *[
                        Block("math_round", {"OP": op}, NUM=get("x"))
                        for op in ("ROUND", "ROUNDUP", "ROUNDDOWN")
                    ],
                    get("x") % 2,
                    Block("math_constrain", VALUE=get("x"), LOW=-1, HIGH=3),
                )
            ),
        ),
        *[
            b.show(Block("math_constant", {"CONSTANT": text}))
            for text in "PI E GOLDEN_RATIO SQRT2 SQRT1_2 INFINITY".split()
        ],
        b.show(
            items(
                *[
                    Block("math_trig", {"OP": op}, NUM=x)
                    for op, x in [("SIN", 90), ("COS", 180), ("ATAN", 1)]
                ]
            )
        ),
        b.show(Block("math_single", {"OP": "LOG10"}, NUM=1000)),
        b.show(number(5) % b.choice(True, 0, 1)),
        b.show(Block("math_atan2", X=-5, Y=5)),
        b.show(Block("math_random_int", FROM=4, TO=4)),
        b.show(b.compare(Block("math_random_float"), "<", 1)),
    ),
}
