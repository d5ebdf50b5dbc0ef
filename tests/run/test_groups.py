"""Constants, arrays made on the device, barriers, atomics, and the blocks that verify."""

import functools
import operator

import pytest

from support import blocks as b
from support import values as v
from support.blocks import name as n
from support.product import compile_kernel_strictly, generate, lines_of, output_of, reply_of

pytestmark = pytest.mark.any_device


def failure_of(*blocks):
    reply = reply_of("run", b.project(*blocks))
    (diagnostic,) = reply["diagnostics"]
    assert (reply["status"], diagnostic["block"]) == (1, "here")
    return diagnostic["code"], diagnostic["message"]


def test_constants_reach_only_the_sides_that_use_them(tmp_path):
    xml = b.project(
        b.array("a", "int", n("SIZE")),
        b.constant("low", 2),
        b.constant("SIZE", n("low") + 1),
        b.constant("UNUSED", 1.5),
        b.constant("HOST", 7),
        b.array("r", "int", 1, b.random_fill(5, 5, 0)),
        b.parallel("i", n("a"), b.declare("low", 10), b.store("a", [n("i")], n("SIZE") * n("low"))),
        b.show(n("a")),
        b.show(n("HOST") + b.element("r", 0)),
    )
    assert output_of(xml) == "30 30 30\n12\n"
    host, kernel = generate(xml, tmp_path)
    assert (
        "#define SIZE (low + 1)" in kernel
        and "HOST" not in kernel
        and "UNUSED" not in host + kernel
    )


def test_private_arrays(tmp_path):
    xml = b.project(
        b.array("out", "int", b.shape(2, 3)),
        b.parallel(
            "i",
            2,
            b.array("table", "int", b.shape(2, 3), b.numbers("1, 2, 3; 4 5 6")),
            b.array("zeros", "int", b.same_as("table")),
            b.add_to("zeros", [1, 2], n("i")),
            b.count(
                "k",
                0,
                b.size("table", "columns"),
                b.store(
                    "out",
                    [n("i"), n("k")],
                    b.element("table", n("i"), n("k"))
                    + b.element("zeros", 1, n("k")) * b.size("zeros"),
                ),
            ),
        ),
        b.show(n("out")),
    )
    assert output_of(xml).split() == "1 2 3 4 5 12".split()
    generate(xml, tmp_path)
    compile_kernel_strictly(tmp_path)


def test_the_largest_private_array_works_in_the_largest_group():
    kernel = b.kernel(
        "k",
        [b.takes("out", "int", 1)],
        b.array("mine", "int", 2048, b.formula("k", n("k") + b.work_item())),
        b.barrier(),
        b.store("out", [b.work_item()], b.element("mine", b.work_item() % 2048)),
    )
    blocks = [
        b.array("out", "int", 65536),
        b.launch("k", 65536, n("out")),
        b.show(b.element("out", 65535)),
    ]
    assert lines_of(*blocks, kernel) == [str(2047 + 65535)]


def test_constants_with_real_steps_serve_as_sizes_and_cases():
    assert lines_of(
        b.constant("N", 16),
        b.constant("HALF", n("N") / 2, "int"),
        b.constant("CUBE", n("N") ** 3, "int"),
        b.parallel(
            "i",
            1,
            b.array("p", "int", b.shape(n("HALF"), b.cast(n("N") / 4, "int"))),
            b.switch(4096, b.case(n("CUBE"), b.printf("%d", b.size("p")))),
        ),
    ) == ["32"]


def test_a_shifted_literal_takes_the_type_that_it_is_stored_in():
    mask = b.declare("mask", b.bits(1, "<<", n("k")) - 1, "ulong")
    assert lines_of(b.parameter("k", 40), mask, b.show(n("mask"))) == [str(2**40 - 1)]


def test_a_barrier_makes_local_memory_shared():
    me = b.work_item("get_local_id")
    assert lines_of(
        b.array("a", "int", 8, b.formula("i", n("i") + 1)),
        b.launch("reverse", 8, n("a"), 4, group=4),
        b.show(n("a")),
        b.kernel(
            "reverse",
            [b.takes("a", "int", 1), b.takes_local("tile", "int")],
            b.store("tile", [me], b.element("a", b.work_item())),
            b.Block("memory_fence"),
            b.barrier("both"),
            b.store("a", [b.work_item()], b.element("tile", b.size("tile") - 1 - me)),
        ),
    ) == ["4 3 2 1 8 7 6 5"]


def test_a_local_list_may_hold_records_that_the_host_does_not_use():
    assert lines_of(
        v.record("Pair", v.has("low", "int"), v.has("high", "int")),
        b.array("a", "int", 1),
        b.launch("work", 1, n("a"), 1, group=1),
        b.show(n("a")),
        b.kernel(
            "work",
            [b.takes("a", "int", 1), b.takes_local("pairs", "Pair")],
            b.store("pairs", [0], v.new("Pair", 3, 4)),
            b.store("a", [0], v.field(b.element("pairs", 0), "high")),
        ),
    ) == ["4"]


def test_every_atomic():
    actions = {
        "add": operator.add,
        "sub": operator.sub,
        "min": min,
        "max": max,
        "and": operator.and_,
        "or": operator.or_,
        "xor": operator.xor,
    }
    values = [(i * 37) % 1001 | 4 for i in range(1000)]
    assert lines_of(
        b.array("values", "int", 1000, b.numbers(" ".join(map(str, values)))),
        b.array("results", "int", len(actions), b.formula("i", 510)),
        b.array("state", "uint", 3),
        b.array("tickets", "int", 1000),
        b.array("ones", "int", 1000, b.formula("i", 1)),
        b.parallel(
            "i",
            1000,
            *[
                b.atomic(action, "results", k, b.element("values", n("i")))
                for k, action in enumerate(actions)
            ],
            b.store("tickets", [b.atomic("add", "state", 0, 1, "atomic_fetch")], 1),
            b.when(
                b.compare(b.compare_exchange("state", 1, 0, 9), "==", 0),
                [b.atomic("add", "state", 2, 1)],
            ),
        ),
        b.show(n("results")),
        b.show(n("state")),
        b.matches("tickets", "ones"),
    ) == [
        " ".join(str(functools.reduce(action, values, 510)) for action in actions.values()),
        "1000 9 1",
        "tickets matches ones",
    ]


def test_shift_counts_wrap_on_both_sides():
    def prints():
        return b.printf(
            "%d %d %d",
            b.bits(1, "<<", n("count")),
            b.bits(b.cast(1, "long"), "<<", n("count")),
            b.bits(-8, ">>", n("count")),
        )

    assert (
        lines_of(b.parameter("count", 33), prints(), b.parallel("i", 1, prints()))
        == ["2 8589934592 -4"] * 2
    )


def test_bits_of_literals():
    cases = [
        (b.bits(1, "<<", 40), 2**40),
        (b.bits(-6, "&", 0xFF), 250),
        (b.complement(5), -6),
        (b.bits(b.number(1) + 2, "<<", 2) + 0.5, 12.5),
        (b.bits(0, "<<", 40), 0),
    ]
    assert lines_of(*[b.show(value) for value, _ in cases]) == [str(text) for _, text in cases]


def test_general_loops():
    assert lines_of(
        b.for_loop(
            "s",
            20,
            b.compare(n("s"), ">", 0),
            n("s") // 2,
            b.when(b.compare(n("s"), "==", 5), [b.jump("continue")]),
            b.show(n("s")),
        ),
        b.do_while(False, b.show("once")),
    ) == ["20", "10", "2", "1", "once"]


def test_the_clock_waits_for_the_device():
    reply = reply_of(
        "run",
        b.project(
            b.array("a", "float", 1000),
            b.declare("before", b.Block("clock")),
            b.parallel(
                "i",
                n("a"),
                b.repeat(20000, b.store("a", [n("i")], b.call("cos", b.element("a", n("i"))))),
            ),
            b.show((b.Block("clock") - n("before")) * 1000),
        ),
    )
    assert float(reply["stdout"]) >= reply["launches"][0]["ms"] > 0


def test_compare_names_the_first_mismatch():
    def matrix(name, text):
        return b.array(name, "float", b.shape(2, 2), b.numbers(text))

    assert failure_of(
        matrix("got", "1000.5 2 12 0"),
        matrix("right", "1000 2 21 4"),
        b.matches("got", "right", 0.001).set(id="here"),
    ) == ("mismatch", "got[1, 0] is 12, but right[1, 0] is 21. 2 of 4 elements differ.")


@pytest.mark.parametrize(
    "code, words, blocks",
    [
        ("requirement", "100% wrong", [b.require(False, "100% wrong").set(id="here")]),
        (
            "bad-size",
            "have 2 and 3",
            [b.array("a", "int", 2), b.array("b", "int", 3), b.swap("a", "b").set(id="here")],
        ),
        (
            "bad-size",
            "3 elements, but its list has 2",
            [b.parameter("n", 3), b.array("a", "int", n("n"), b.numbers("1 2").set(id="here"))],
        ),
        (
            "out-of-memory",
            "bytes of local memory, but",
            [
                b.launch("k", 1, 10**8).set(id="here"),
                b.kernel("k", [b.takes_local("tile", "int")]),
            ],
        ),
    ],
)
def test_failures(code, words, blocks):
    found, message = failure_of(*blocks)
    assert found == code and words in message
