"""A checked run finds each fault on its blocks, and nothing in a correct program."""

import functools
import re

import pytest

from run import test_host_features, test_kernel_features, test_values
from support import blocks as b
from support import faults as f
from support import values as v
from support.blocks import name as n
from support.product import EXAMPLES, output_of, reply_of

pytestmark = pytest.mark.any_device


def check(*blocks, flags=()):
    return reply_of("run", b.project(*blocks), "--checked", *flags)


def run(*blocks, flags=()):
    return reply_of("run", b.project(*blocks), *flags)


def errors_of(reply):
    return [item for item in reply["diagnostics"] if item["severity"] == "error"]


def barrier(kind, block):
    return {"kind": kind, "block": block, "value": "barrier_local"}


def field(block, name, value):
    return {"kind": "field", "block": block, "field": name, "value": value}


# The program, what its twin prints, then the finding's code, blocks, words and mend.
FAULTS = {
    "no barrier": (
        *(f.reversal, "4 3 2 1", "race", "read write"),
        r"Work-item (\d) reads “tile\[(\d)\]” while work-item \2 writes it. Put a barrier between",
        barrier("barrier-before", "use"),
    ),
    "no barrier after the read": (
        *(f.two_tiles, "12 10 8 6", "race", "read write"),
        "The write is in the next round of the loop, so put a barrier after the block that reads",
        barrier("barrier-after", "use"),
    ),
    "a barrier for the other memory": (
        *(f.wrong_barrier, "4 3 2 1", "race", "read write", "other kind of memory"),
        field("barrier", "FUNCTION", "barrier_both"),
    ),
    "one total": (
        *(f.shared_total, "10", "race", "write", r"change “total\[0\]”.*atomic.*reduction"),
        {"kind": "atomic", "block": "write"},
    ),
    "a return before a barrier": (
        *(f.early_return, "1 1 1 0", "barrier-divergence", "barrier", "Only 3 of 4", None),
    ),
    "a barrier under a guard": (
        *(f.guarded_barrier, "1 1 1 1", "barrier-divergence", "barrier", "Only 3 of 4", None),
    ),
    "waiting for other groups": (
        *(f.waiting_for_groups, "40 30 20 10", "race", "read write", "Use two launches", None),
    ),
    "a loose guard": (
        *(f.loose_guard, "0 1 2 3 4 5", "out-of-bounds", "write"),
        r"Work-item 6 uses “out\[6\]”, but the length of “out” is 6",
        field("guard", "OP", "GTE"),
    ),
    "a column past its row": (
        *(f.column_past_its_row, "1 2 0", "out-of-bounds", "read"),
        *("Work-item 2 uses column 3 of “a”, whose number of columns is 3", None),
    ),
    "a pointer past the end": (
        *(f.pointer_past_the_end, "1 2 3 4", "out-of-bounds", "read"),
        *(r"Work-item 3 reaches outside “a”, whose length is 4, from “a\[4\]”", None),
    ),
    "a histogram that was never zeroed": (
        *(
            f.unset_histogram,
            "2 2",
            "uninitialised",
            "count bins",
            "“bins” that was never set",
            None,
        ),
    ),
    "an overflow": (
        *(f.large_square, "2500000000", "overflow", "product"),
        *("Work-item 0 works out 50000 × 50000 = 2500000000, which does not fit in an int", None),
    ),
    "an overflow on the host": (
        *(functools.partial(f.large_square, on_host=True), "2500000000", "overflow", "product"),
        *("The host works out 50000 × 50000 = 2500000000", None),
    ),
    "a zero divisor": (
        *(f.zero_divisor, "12 6 4 3", "division-by-zero", "quotient", "Work-item 2 divides", None),
    ),
    "a zero divisor on the host": (
        *(functools.partial(f.zero_divisor, on_host=True), "12 6 4 3", "division-by-zero"),
        *("quotient", "The host divides by zero", None),
    ),
}


@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_is_found_and_its_twin_is_clean(name):
    program, printed, code, blocks, words, mend = FAULTS[name]
    for start in (run, check):
        reply = start(*program(False))
        (finding,) = errors_of(reply)
        assert (reply["status"], finding["code"], finding.get("mend")) == (1, code, mend), finding
        assert [finding["block"], *finding["others"]] == blocks.split()
        assert re.search(words, finding["message"]), finding["message"]
        assert start is check or reply["stdout"] == ""
        twin = start(*program(True))
        assert (twin["status"], errors_of(twin), twin["stdout"].strip()) == (0, [], printed)
        assert twin["check"]["complete"]


@pytest.mark.parametrize(
    "program, code, block, words",
    [
        (f.odd_reduction, "mismatch", "compare", "12.*21"),
        (f.host_index, "out-of-bounds", "write", '"a" has no element 3'),
    ],
)
def test_a_program_that_stops_itself_is_not_called_checked(program, code, block, words):
    stop, rest = errors_of(check(*program(False)))
    assert (stop["code"], stop["block"], rest["code"]) == (code, block, "check-incomplete")
    assert re.search(words, stop["message"]), stop["message"]
    assert check(*program(True))["ok"]


def test_a_thousand_repeats_are_one_finding():
    store = b.store("a", [n("i") + 24], 1)
    (finding,) = errors_of(check(b.array("a", "int", 24), b.parallel("i", 1000, store)))
    assert finding["count"] == 1000 and "1000 times" in finding["message"]
    (finding,) = errors_of(check(*f.shared_total(False, 1000)))
    assert finding["count"] >= 1000


def test_a_count_that_is_cut_says_so():
    store = b.store("a", [n("i") + 24], 1)
    (finding,) = errors_of(run(b.array("a", "int", 24), b.parallel("i", 2**21, store)))
    assert 2**20 <= finding["count"] < 2**21 and "at least" in finding["message"]


def test_a_flag_does_not_use_up_the_check():
    assert check(b.array("flag", "int", 1), b.parallel("i", 10100, b.store("flag", [0], 1)))["ok"]


TILE = b.local_array("tile", "int", 4)
FILL = b.store("tile", [n("i")], n("i"))
REVERSE = b.store("out", [n("i")], b.element("tile", 2 - n("i") % 3))
HALVE = b.add_to("tile", [n("i")], b.element("tile", n("i") + n("d")))

# A kernel's body, and its one finding's words and mend.
ADVICE = {
    "a test that guards something else": (
        [
            b.when(b.compare(n("i"), "<=", 1), [b.store("out", [n("i")], 5)]),
            b.store("a", [n("i")], 1),
        ],
        *("“a[3]”", None),
    ),
    "a test that lets in": (
        [b.when(b.compare(n("i"), "<=", 3).set(id="test"), [b.store("a", [n("i")], 1)])],
        *("“a[3]”", field("test", "OP", "LT")),
    ),
    "a race below a return": (
        [TILE, b.when(b.compare(n("i"), ">=", 3), [b.stop()]), FILL, REVERSE],
        *("every work-item of the group reaches", None),
    ),
    "a race in a loop of uneven length": (
        [TILE, b.count("k", 0, n("i") + 1, FILL, REVERSE)],
        *("every work-item of the group reaches", None),
    ),
    "a reduction with no barrier in its loop": (
        [TILE, FILL, b.barrier()]
        + [
            b.for_loop(
                *("d", 2, b.compare(n("d"), ">", 0), n("d") // 2),
                b.when(b.compare(n("i"), "<", n("d")), [HALVE]).set(id="half"),
            )
        ],
        *("between the rounds", barrier("barrier-after", "half")),
    ),
    "a store beside atomics": (
        [
            b.when(b.compare(n("i"), "==", 0), [b.store("out", [0], n("i"))]),
            b.atomic("add", "out", 0, 1).set(id="atomic"),
        ],
        "Put a barrier after the block that sets it",
        {"kind": "barrier-before", "block": "atomic", "value": "barrier_global"},
    ),
    "an atomic sum that overflows": ([b.atomic("add", "out", 0, 2**30)], "does not fit", None),
}


@pytest.mark.parametrize("name", ADVICE)
def test_advice_fits_the_fault(name):
    body, words, mend = ADVICE[name]
    (finding,) = errors_of(check(*f.in_groups("1 2 3", 4, 4, *body)))
    assert (words in finding["message"], finding.get("mend")) == (True, mend), finding


def test_work_items_are_named_by_their_ids_in_a_launch_with_an_offset():
    x, y = b.work_item(), b.work_item(dimension=1)
    is_racer = b.logic(b.compare(x, "==", 11), "AND", b.compare(y, ">", 20))
    reply = check(
        b.array("a", "int", b.shape(2, 3)),
        b.launch("work", v.starting_at(b.shape(3, 2), b.shape(20, 10)), n("a")),
        b.kernel("work", [b.takes("a", "int", 2)], b.when(is_racer, [b.store("a", [1, 2], y)])),
    )
    (finding,) = errors_of(reply)
    assert sorted(re.findall(r"\(.*?\)|a\[.*?\]", finding["message"])) == [
        *("(11, 21)", "(11, 22)", "a[1, 2]")
    ]


def test_many_may_store_one_value_but_not_several():
    def finds(value):
        start = [b.array("flag", "int", 1), b.array("a", "int", 4)]
        return len(errors_of(check(*start, b.parallel("i", 4, b.store("flag", [0], value)))))

    assert (finds(1), finds(b.element("a", n("i"))), finds(n("i") // 3)) == (0, 0, 1)


def edges(kind):
    bits = {"int": 32, "long": 64}[kind]
    low, high, root = -(2 ** (bits - 1)), 2 ** (bits - 1) - 1, int(2 ** ((bits - 1) / 2))
    return [low, low + 1, -root - 1, -2, -1, 0, 1, root, root + 1, high - 1, high], low, high


@pytest.mark.parametrize("on_host", [False, True])
@pytest.mark.parametrize("kind", ["int", "long"])
def test_arithmetic_is_faulted_exactly_when_python_says(kind, on_host):
    numbers, low, high = edges(kind)
    x, y = b.element("a", n("i")), b.element("a", n("j"))
    cases = {
        "add": (x + y, lambda p, q: p + q),
        "subtract": (x - y, lambda p, q: p - q),
        "multiply": (x * y, lambda p, q: p * q),
        "negate": (-x, lambda p, q: -p),
        "quotient": (x // y, lambda p, q: q and (-p if q == -1 else 0)),
        "remainder": (x % y, lambda p, q: q and (-p if q == -1 else 0)),
        "update": (v.after_putting(n("copy"), "*=", y), lambda p, q: p * q),
        "step": (v.step(n("copy"), "x++"), lambda p, q: p + 1),
    }
    body = [b.declare("copy", x), b.declare("result", x)]
    for name, (value, _) in cases.items():
        body += [b.assign("copy", x), b.assign("result", value.set(id=name))]
    size = len(numbers)
    loops = b.count("i", 0, size, b.count("j", 0, size, *body))
    reply = check(
        b.array("a", kind, size, b.numbers(" ".join(map(str, numbers)))),
        loops if on_host else b.parallel("i j", b.shape(size, size), *body),
    )
    expected = {
        ("overflow", name): sum(not low <= exact(p, q) <= high for p in numbers for q in numbers)
        for name, (_, exact) in cases.items()
    } | {("division-by-zero", name): size for name in ("quotient", "remainder")}
    assert {(each["code"], each["block"]): each["count"] for each in errors_of(reply)} == expected


def test_functions_with_a_second_result_pass_and_are_right():
    values, x = "-2.75 -0.5 0.3 1 1234.5", b.element("a", n("i"))
    calls = [
        (b.Block("real_function_two_results", {"FUNCTION": name}, X=x, TARGET=n(second)), second)
        for name, second in [("fract", "real"), ("modf", "real"), ("sincos", "real")]
        + [("frexp", "whole"), ("lgamma_r", "whole")]
    ] + [(b.Block("real_remquo", X=x, Y=0.25, TARGET=n("whole")), "whole")]
    body = [b.local_array("unused", "int", 1), b.declare("real", 0, "float"), b.declare("whole", 0)]
    for column, (call, second) in enumerate(calls):
        low_bits = n(second) % 8 if column == 5 else n(second)
        body += [
            b.store("out", [n("i"), column, 0], call),
            b.store("out", [n("i"), column, 1], low_bits),
        ]
    blocks = [
        b.array("a", "float", 5, b.numbers(values)),
        b.array("out", "float", b.shape(5, 6, 2)),
        b.launch("work", 5, n("a"), n("out")),
        b.show(n("out")),
        b.kernel(
            "work",
            [b.takes("a", "float", 1), b.takes("out", "float", 3)],
            b.declare("i", b.work_item()),
            *body,
        ),
    ]
    reply = check(*blocks)
    assert errors_of(reply) == []
    assert reply["stdout"] == output_of(b.project(*blocks), "--unchecked")


def test_arithmetic_on_what_a_bad_index_read_is_not_reported():
    read = b.element("a", n("i") + 1)
    store = b.store("out", [n("i")], n("i") // (read * 0))
    xml = b.project(b.array("a", "int", 1), b.array("out", "int", 1), b.parallel("i", 1, store))
    assert {each["code"] for each in errors_of(reply_of("run", xml, "--checked"))} == {
        "out-of-bounds"
    }


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
@pytest.mark.toolchain
def test_every_example_is_clean(path):
    reply = reply_of("run", path, "--checked")
    assert (reply["status"], reply["diagnostics"]) == (0, [])
    assert {each["reason"] for each in reply["check"]["left_out"]} <= {"never-ran"}


FEATURES = {**test_kernel_features.CASES, **test_values.CASES, **test_host_features.CASES}


@pytest.mark.parametrize("name", FEATURES)
@pytest.mark.sample(6)
def test_every_feature_is_clean_and_prints_the_same(name):
    reply = reply_of("run", FEATURES[name]["xml"], "--checked")
    assert (errors_of(reply), reply["build_log"]) == ([], {"host": "", "kernel": ""})
    assert {each["reason"] for each in reply["check"]["left_out"]} <= {"raw-text", "never-ran"}
    assert reply["stdout"].splitlines() == FEATURES[name]["lines"]
