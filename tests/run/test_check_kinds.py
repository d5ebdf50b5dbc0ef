"""Each kind of fault that an ordinary run finds, and the correct programs that look like one."""

import re

import pytest

from run.test_checked import check, errors_of, run
from support import blocks as b
from support import faults as f
from support import host as h
from support import patterns as p
from support import values as v
from support.blocks import name as n

pytestmark = pytest.mark.any_device

ME = b.work_item("get_local_id")
OWN = b.element("a", n("i"))
TILE = b.local_array("tile", "int", 4)


def kernel(*body, data="1 2 3 4", items=4, group=4):
    return f.in_groups(data, items, group, *body)


def out(value):
    return b.store("out", [n("i")], value)


def bad(block):
    return block.set(id="bad")


def on_arrays(arrays, items, *body):
    """Each array is a name, a type, a shape and perhaps its numbers. The last is printed."""
    made = [b.array(*each[:3], *map(b.numbers, each[3:])) for each in arrays]
    return [*made, b.parallel("i", items, *body), b.show(n(arrays[-1][0]))]


def painter(position):
    return [
        b.array("picture", "float4", b.shape(2, 4)),
        b.launch("paint", 4, n("picture")),
        b.kernel(
            "paint",
            [v.takes_image("picture", "WRITE")],
            bad(v.set_pixel("picture", v.vector("int2", *position), v.vector("float4", ME))),
        ),
    ]


def viewer(edge, x):
    read = bad(v.pixel("picture", v.vector("float2", x, 0.25), v.sampler(edge)))
    return [
        b.array("picture", "float4", b.shape(2, 4)),
        b.array("out", "float", 1),
        b.launch("view", 1, n("picture"), n("out")),
        b.show(n("out")),
        b.kernel(
            "view",
            [v.takes_image("picture"), b.takes("out", "float", 1)],
            b.store("out", [0], v.lanes(read, "x")),
        ),
    ]


def by_turns(first, second):
    """The pointer `p`, from a choice whose test has an effect. It takes `first`."""
    turn = b.compare(v.after_putting(n("turn"), "+=", 1), "==", 1)
    either = b.choice(turn, v.address(b.element(first, 0)), v.address(b.element(second, 0)))
    return [b.declare("turn", 0), v.pointer("p", either)]


def halving(partner):
    add = b.add_to("tile", [ME], bad(b.element("tile", ME + partner)))
    return kernel(
        *(TILE, b.store("tile", [ME], OWN), b.barrier()),
        b.for_loop(
            *("step", 2, b.compare(n("step"), ">", 0), n("step") // 2),
            b.when(b.compare(ME, "<", n("step")), [add]),
            b.barrier(),
        ),
        out(b.element("tile", 0)),
    )


def copied_out(*between):
    return kernel(
        *(TILE, bad(b.store("tile", [ME], OWN)), *between),
        v.group_copy("copy", 4, n("tile"), n("out")).set(id="copy"),
        v.wait_for_copy("copy"),
    )


def twice(first, second):
    body = b.store("y", [n("i")], bad(b.element("x", 3 - n("i"))))
    return [
        *(b.array("a", "int", 4, b.numbers("1 2 3 4")), b.array("b", "int", 4)),
        *(b.launch("flip", 4, n(first), n(second)), b.show(n(second))),
        b.kernel(
            "flip",
            [b.takes("x", "int", 1), b.takes("y", "int", 1)],
            *(b.declare("i", b.work_item()), body),
        ),
    ]


def swap_loop(is_volatile):
    seen = v.reinterpret(n("old"), "float") + b.element("a", n("i"))
    swapped = b.compare_exchange("sum", 0, n("old"), v.reinterpret(seen, "int"))
    return [
        b.array("a", "float", 4, b.numbers("1 2 3 4")),
        b.array("sum", "int", 1),
        b.launch("add", 4, n("a"), n("sum"), group=2),
        b.show(v.reinterpret(b.element("sum", 0), "float")),
        b.kernel(
            "add",
            [b.takes("a", "float", 1), b.takes("sum", "int", 1)],
            *[v.hint("sum")] * is_volatile,
            *(b.declare("i", b.work_item()), b.declare("old", 0)),
            b.do_while(
                b.compare(swapped, "!=", n("old")), b.assign("old", bad(b.element("sum", 0)))
            ),
        ),
    ]


def half_set_copy(used):
    return kernel(
        b.local_array("pairs", "Pair", 4),
        v.put(v.field(b.element("pairs", ME), "first"), "=", OWN),
        *(b.declare("r", b.element("pairs", ME)), v.unset("s", "Pair"), b.assign("s", n("r"))),
        bad(out(v.field(n("s"), used))),
    ) + [PAIR]


PAIR = v.record("Pair", v.has("first", "char"), v.has("second", "int"))
REALS = ("x", "float", 3)
FLOAT4_AT = v.at(v.repoint(v.address(b.element("x", 4 * n("i") + 1)), "float4"))
HELPER = b.function("poke", "void", [v.takes_pointer("p", "int")], v.put(bad(v.at(n("p"))), "=", 1))
WAITER = b.function("meet", "void", [b.takes("k", "int")], b.repeat(n("k"), bad(b.barrier())))

# The program, and its one finding's code and words. The finding has the block "bad".
GATE = bad(b.invoke("gate"))
GATEKEEPER = b.function("gate", "int", [], b.barrier(), b.returns(2**30))

FAULTY = {
    "a neighbour past the end": (
        on_arrays(
            [("a", "int", 8, "1 2 3 4 5 6 7 8"), ("b", "int", 8)],
            8,
            b.store("b", [n("i")], OWN + bad(b.element("a", n("i") + 1))),
        ),
        *("out-of-bounds", r"Work-item 7 uses “a\[8\]”"),
    ),
    "a running sum in parallel": (
        on_arrays(
            [("a", "int", 4, "1 2 3 4")],
            4,
            b.when(
                b.compare(n("i"), ">", 0),
                [b.store("a", [n("i")], bad(b.element("a", n("i") - 1)) + OWN)],
            ),
        ),
        *("race", "Write to a second array"),
    ),
    "a neighbour that is read before it is written": (
        on_arrays(
            [("a", "int", 5)], 4, b.store("a", [n("i")], OWN + bad(b.element("a", n("i") + 1)))
        ),
        *("race", r"Work-item \d reads “a\[(\d)\]” while work-item \1 writes"),
    ),
    "a product on the host that is stored in a long": (
        [b.parameter("items", 1048576), b.declare("all", bad(n("items") * 2048), "long")],
        *("overflow", "1048576 × 2048 = 2147483648"),
    ),
    "a signed hash": (
        kernel(out(bad(OWN * 1000000000))),
        *("overflow", "in an int. Use a wider type, or an unsigned one"),
    ),
    "a product beyond the widest type": (
        kernel(out(bad(b.cast(OWN, "long") * 2**62) % 7)),
        *("overflow", "in a long. Use a double, or a ulong"),
    ),
    "a real beyond an int": (
        on_arrays(
            [(*REALS, "1 3e9 2"), ("out", "int", 3)],
            3,
            out(bad(b.cast(b.element("x", n("i")), "int"))),
        ),
        *("overflow", r"Work-item 1 turns 3e\+09 into an int"),
    ),
    "a real beyond an int on the host": (
        [b.array(*REALS, b.numbers("3e9 0 0")), b.show(bad(b.cast(b.element("x", 0), "int")))],
        *("overflow", r"The host turns 3e\+09 into an int"),
    ),
    "a lane that rounds up past a uchar": (
        on_arrays(
            [(*REALS, "1 255.5 2"), ("out", "uchar2", 3)],
            3,
            out(bad(v.convert(v.vector("float2", 0, b.element("x", n("i"))), "uchar2", "RTP"))),
        ),
        *("overflow", "turns 255.5 into a uchar"),
    ),
    "a factor beyond 24 bits": (
        kernel(out(bad(v.apply("integer_function_2", "mul24", OWN, 3))), data="1 20000000 3 4"),
        *("overflow", "gives 20000000 to “mul24”"),
    ),
    "a pixel past its row": (
        painter([b.work_item() + 1, 0]),
        *("out-of-bounds", "Work-item 3 uses column 4 of “picture”"),
    ),
    "one pixel for all": (painter([1, 1]), "race", r"both write “picture\[1, 1\]”"),
    "a point outside, where the sampler says nothing": (
        viewer("unit_inside", 1.25),
        *("out-of-bounds", "column 5 of “picture”"),
    ),
    "a misaligned vector": (
        on_arrays([("x", "float", 12), ("out", "float4", 2)], 2, out(bad(FLOAT4_AT))),
        *("misaligned", r"“x\[1\]”.*multiple of 16 bytes"),
    ),
    "a vector that runs over the end": (
        kernel(out(v.lanes(bad(v.load("vload2", n("i"), n("a"))), "x")), data="1 2 3 4 5 6 7"),
        *("out-of-bounds", r"Work-item 3 reaches outside “a”, whose length is 7, from “a\[6\]”"),
    ),
    "a pointer that runs into the next array, in a function": (
        kernel(
            *(TILE, b.local_array("next", "int", 4)),
            b.do("poke", v.address(b.element("tile", 2 * n("i") + 1))),
            b.store("next", [ME], 0),
        )
        + [HELPER],
        *("out-of-bounds", r"Work-item 2 reaches outside “tile”"),
    ),
    "a pointer from a choice whose test has an effect": (
        kernel(*by_turns("out", "a"), bad(b.store("p", [n("i") + 1], 1))),
        *("out-of-bounds", "Work-item 3 reaches outside “out”"),
    ),
    "a null pointer": (
        kernel(v.pointer("p", v.null("int")), out(bad(v.at(n("p"))))),
        *("out-of-bounds", "null pointer"),
    ),
    "two work-items in the lanes of one vector": (
        on_arrays(
            [("out", "int4", 1)],
            2,
            b.when(
                b.compare(n("i"), "==", 0),
                [bad(v.put(v.lanes(b.element("out", 0), "xz"), "=", v.vector("int2", 1)))],
                [v.put(v.lanes(b.element("out", 0), "yw"), "=", v.vector("int2", 1))],
            ),
        ),
        *("race", r"both write “out\[0\]”"),
    ),
    "counters zeroed with no barrier after": (
        kernel(TILE, bad(b.store("tile", [ME], 0)), b.atomic("add", "tile", 0, 1)),
        *("race", "Put a barrier after the block that sets it"),
    ),
    "a store before a swap, beside swaps that fail": (
        kernel(
            b.when(b.compare(n("i"), "==", 0), [bad(b.store("a", [0], 0))]),
            out(b.compare_exchange("a", 0, 10 * n("i"), 7)),
        ),
        *("race", "Put a barrier after the block that sets it"),
    ),
    "a counter that one group zeroes": (
        kernel(
            b.when(b.compare(n("i"), "==", 0), [bad(b.store("out", [0], 0))]),
            *(b.barrier("global"), b.atomic("add", "out", 0, 1)),
            group=2,
        ),
        *("race", "in a launch of its own"),
    ),
    "a copy of what has only just been stored": (copied_out(), "race", "group’s copy.*a barrier"),
    "a barrier in place of the wait for a copy": (
        kernel(
            *(TILE, v.group_copy("copy", 4, n("a"), n("tile")), b.barrier()),
            *(out(bad(b.element("tile", ME))), b.barrier(), v.wait_for_copy("copy")),
        ),
        *("race", "Wait for the copy first"),
    ),
    "two copies to one array": (
        kernel(
            *(TILE, b.store("tile", [ME], OWN), b.barrier()),
            bad(v.group_copy("first", 2, n("tile"), n("out"))),
            v.group_copy("second", 2, v.address(b.element("tile", 2)), n("out")),
            *(v.wait_for_copy("first"), v.wait_for_copy("second")),
        ),
        *("race", "Two copies use .* Wait for the copy first"),
    ),
    "the wrong partner": (
        halving(1),
        *("race", r"reads “tile\[.*\+ 1\]” and the other writes “tile\[.*\]”.* partner[^b]*$"),
    ),
    "one array under two names": (twice("a", "a"), "race", "while work-item"),
    "a swap loop that reads plainly": (swap_loop(False), "race", r"“sum\[0\]” while"),
    "an unset variable that is stored": (
        kernel(
            v.unset("x", "int"),
            b.when(b.compare(OWN, "<", 4), [b.assign("x", 1)]),
            *(b.declare("y", n("x") + 1), bad(out(n("y")))),
        ),
        *("uninitialised", "Work-item 3 uses a value of “x”"),
    ),
    "an unset field of a record that is stored": (
        on_arrays(
            [("out", "Pair", 1)],
            *(1, v.unset("r", "Pair"), v.put(v.field(n("r"), "first"), "=", 1), bad(out(n("r")))),
        )
        + [PAIR],
        *("uninitialised", "“r”"),
    ),
    "an unset element that is passed on in local memory": (
        kernel(
            TILE, b.local_array("next", "int", 4), bad(b.store("next", [ME], b.element("tile", ME)))
        ),
        *("uninitialised", "“tile”"),
    ),
    "an unset field of a record that was copied": (
        half_set_copy("second"),
        *("uninitialised", "Work-item 0 uses a value of “pairs”"),
    ),
    "a loop of uneven length around a barrier, in a function": (
        kernel(b.do("meet", n("i") // 2)) + [WAITER],
        *("barrier-divergence", "Only 2 of 4"),
    ),
    "a barrier in the test of a loop": (
        kernel(b.when(b.compare(ME, "<", 3), [b.loop(b.compare(GATE, "==", 1), out(1))]))
        + [GATEKEEPER],
        *("barrier-divergence", "Only 3 of 4"),
    ),
    "a barrier in a variable's first value": (
        kernel(b.when(b.compare(ME, "<", 3), [b.declare("at", GATE), out(b.element("a", n("at")))]))
        + [GATEKEEPER],
        *("barrier-divergence", "Only 3 of 4"),
    ),
    "a case with a barrier": (
        kernel(b.switch(OWN, b.case(1, bad(b.barrier())), b.case(2, out(1)))),
        *("barrier-divergence", "Only 1 of 4"),
    ),
    "a pattern's formula": (
        [
            *(b.array("a", "int", 4, b.numbers("1 2 0 4")), b.array("b", "int", 4)),
            p.set_all("b", p.each("x", "a", bad(b.number(8) // n("x")))),
        ],
        *("division-by-zero", "divides by zero"),
    ),
    "a pattern's look-up": (
        [
            *(b.array("a", "int", 4, b.numbers("1 2 4 3")), b.array("b", "int", 4)),
            p.set_all("b", p.each("x", "a", bad(b.element("a", n("x"))))),
        ],
        *("out-of-bounds", r"“a\[4\]”"),
    ),
    "a pattern's product": (
        [
            b.array("a", "int", b.shape(1, 1), b.formula("y x", 50000)),
            *(b.array("b", "int", b.shape(1, 1)), bad(p.product("b", "a", "a"))),
        ],
        *("overflow", "50000 × 50000"),
    ),
    "a sum on all cores, whose parts fit": (
        [b.declare("sum", 2**30), bad(h.on_all_cores("i", 0, 2, b.change("sum", 2**29)))],
        *("overflow", "The host works out"),
    ),
    "a pattern's sum": (
        [
            b.array("a", "int", 3, b.numbers("2000000000 1 2000000000")),
            *(b.declare("sum", 0), bad(p.reduce("sum", "a"))),
        ],
        *("overflow", "does not fit in an int"),
    ),
}


@pytest.mark.parametrize("name", FAULTY)
def test_a_run_finds_it(name):
    blocks, code, words = FAULTY[name]
    reply = run(*blocks)
    (finding,) = errors_of(reply)
    assert (reply["status"], finding["code"], reply["stdout"]) == (1, code, ""), finding
    assert "warning generated" not in reply["stderr"]  # the probes build quietly
    assert "bad" in [finding["block"], *finding["others"]]
    assert re.search(words, finding["message"]), finding["message"]


def test_a_race_with_a_copy_has_both_blocks():
    (finding,) = errors_of(run(*copied_out()))
    assert [finding["block"], *finding["others"]] == ["bad", "copy"]


NEVER = b.when(b.compare(OWN, "<", 0), [b.stop()])

# The program, and what it prints.
CORRECT = {
    "a flag that all raise": (kernel(b.store("out", [0], 1), group=2), "1 0 0 0"),
    "a value that the whole group shares": (
        kernel(b.store("out", [b.work_item("get_group_id")], b.element("a", 3)), group=2),
        "4 4 0 0",
    ),
    "a swap loop through a volatile pointer": (swap_loop(True), "10"),
    "the right partner": (halving(n("step")), "10 10 10 10"),
    "a copy after a barrier": (copied_out(b.barrier()), "1 2 3 4"),
    "what another work-item has copied": (
        kernel(
            *(TILE, v.group_copy("copy", 4, n("a"), n("tile")), v.wait_for_copy("copy")),
            out(b.element("tile", 3 - ME)),
        ),
        "4 3 2 1",
    ),
    "a read beside swaps that all fail": (
        kernel(out(b.compare_exchange("a", 0, 9, 5) + b.element("a", 0))),
        "2 2 2 2",
    ),
    "the field that was set, of a record that was copied": (half_set_copy("first"), "1 2 3 4"),
    "local memory that is set through a choice whose test has an effect": (
        kernel(
            *(TILE, b.local_array("spare", "int", 4), *by_turns("tile", "spare")),
            *(b.store("p", [ME], OWN), b.barrier(), out(b.element("tile", 3 - ME))),
        ),
        "4 3 2 1",
    ),
    "two arrays": (twice("a", "b"), "4 3 2 1"),
    "a point outside, where the sampler has an edge": (viewer("unit_edge", 1.25), "0"),
    "the ends of an int": (
        on_arrays(
            [(*REALS, "-2147483648 2147483520 -0.9"), ("out", "int", 3)],
            *(3, out(b.cast(b.element("x", n("i")), "int"))),
        ),
        "-2147483648 2147483520 0",
    ),
    "a sum of longs that saturates nowhere": (
        on_arrays(
            [("a", "long", 1, "2"), ("out", "long", 1)],
            *(1, out(v.apply("integer_function_3", "mad_sat", OWN, -3, 1))),
        ),
        "-5",
    ),
    "two work-items in the fields of one record": (
        on_arrays(
            [("out", "Pair", 1)],
            2,
            b.when(
                b.compare(n("i"), "==", 0),
                [v.put(v.field(b.element("out", 0), "first"), "=", n("i") + 1)],
                [v.put(v.field(b.element("out", 0), "second"), "=", n("i") + 1)],
            ),
        )
        + [PAIR],
        "{first: 1, second: 2}",
    ),
    "an unset value that is read and dropped": (
        kernel(
            TILE,
            b.when(b.compare(ME, "<", 2), [b.store("tile", [ME], OWN)]),
            *(b.barrier(), b.declare("x", b.element("tile", 3 - ME))),
            out(b.choice(b.compare(ME, ">=", 2), n("x"), 0)),
        ),
        "0 0 2 1",
    ),
    "a product of an unset element that is dropped, after a kernel that left large ones": (
        [
            b.launch("litter", 64, group=4),
            b.kernel("litter", [], TILE, v.hint("tile"), b.store("tile", [ME], 2**30)),
        ]
        + kernel(
            TILE,
            b.when(b.compare(ME, "<", 2), [b.store("tile", [ME], OWN)]),
            *(b.barrier(), b.declare("x", b.element("tile", ME) * 3)),
            b.when(b.compare(ME, "<", 2), [out(n("x"))]),
        ),
        "3 6 0 0",
    ),
    "an address past the end that is never followed": (
        kernel(
            v.pointer("p", v.address(b.element("a", n("i") + 2))),
            b.when(b.compare(n("i"), "<", 2), [out(v.at(n("p")))]),
        ),
        "3 4 0 0",
    ),
    "a return that none takes, in a loop of uneven length": (
        kernel(
            *(TILE, b.count("k", 0, n("i"), NEVER), b.store("tile", [ME], OWN)),
            *(b.barrier(), out(b.element("tile", 3 - ME))),
        ),
        "4 3 2 1",
    ),
    "a barrier in a loop that a local flag ends": (
        kernel(
            *(
                v.local_variable("left", "int"),
                b.when(b.compare(ME, "==", 0), [b.assign("left", 3)]),
            ),
            b.barrier(),
            b.loop(
                b.compare(n("left"), ">", 0),
                *(b.add_to("out", [n("i")], n("left")), b.barrier()),
                *(b.when(b.compare(ME, "==", 0), [b.change("left", -1)]), b.barrier()),
            ),
        ),
        "6 6 6 6",
    ),
    "a function with barriers that all call alike": (
        kernel(b.do("meet", b.element("out", 0) + 2), out(1), items=1, group=1) + [WAITER],
        "1 0 0 0",
    ),
    "a product whose formula divides, at a size that fills no panel": (
        [
            b.array("a", "int", b.shape(1, 1), b.formula("y x", 6)),
            b.array("c", "int", b.shape(1, 1)),
            p.product("c", "a", "a", n("total") + n("x") // n("y")),
            b.show(n("c")),
        ],
        "1",
    ),
    "two parts of one buffer": (
        [
            *(h.buffer("whole", "int", 512), h.sub_buffer("low", 256, "whole", 0)),
            *(h.sub_buffer("high", 256, "whole", 256), b.show("done")),
            b.parallel("i", 256, b.store("low", [n("i")], b.element("high", 255 - n("i")))),
        ],
        "done",
    ),
}


@pytest.mark.parametrize("name", CORRECT)
def test_a_correct_program_is_not_accused(name):
    blocks, printed = CORRECT[name]
    reply = check(*blocks)
    assert (errors_of(reply), reply["stdout"].strip()) == ([], printed)
    assert reply["check"]["complete"]
