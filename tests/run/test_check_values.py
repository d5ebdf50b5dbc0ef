"""Verdicts that take a close look: equal stores, the paths between barriers, waits, and lanes."""

import math
import operator
import re

import numpy as np
import pytest

from run.test_checked import check, errors_of, run
from support import blocks as b
from support import values as v
from support.blocks import Block, name as n
from support.imports import imported, kernel_of, raw_notes
from support.launches import Array, Launch, kernels_by_block, with_host
from support.oclgrind import needs_oclgrind, verdicts_of
from support.product import blockcl, reply_of

pytestmark = pytest.mark.any_device

ITEMS, GROUP = 128, 64
START = """
kernel void {name}(global int *a, global int *f)
{{
    int i = get_global_id(0), l = get_local_id(0), g = get_group_id(0), zero = a[i];
    local int s[64];
    {body}
}}"""
DEFINITIONS = """
typedef struct { char first; long second; } Pair;
typedef struct { int items[40], count; } Bag;
int guess_step(void) { int x; if (x) return 1; return 2; }
int doubling_step(int x) { return 2 * x; }
int flip(local int *s, int l) { s[l] = l; barrier(CLK_LOCAL_MEM_FENCE); return s[63 - l]; }
void by_function_step(local int *p) { local int *q = p; *q = 0; }
"""
BOTH = "barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);"
LOWEST = "(zero - 2147483647 - 1)"

# Oclgrind gives these verdicts too, and those of PHASES.
STORES = {
    "two_flags": ("if (i < 32) f[0] = 1; else f[0] = 30;", "race"),
    "one_bit_apart": ("f[0] = (i == 127) << 30;", "race"),
    "unchanged_and_changed": ("f[0] = i > 100;", "race"),
    "high_halves": ("((global long *)f)[0] = (long)g << 62;", "race"),
    "signs_of_zero": ("((global float *)f)[0] = g ? -0.0f : 0.0f;", "race"),
    "last_lane": ("((global int8 *)f)[0] = (int8)(1, 2, 3, 4, 5, 6, 7, i == 9);", "race"),
    "own_value_first": ("if (i == 0) f[0] = 5; f[0] = 7;", "race"),
    "own_read_first": ("if (i == 0) a[0] = f[0]; f[0] = 7;", "race"),
    "read_in_an_earlier_round": (f"if (i == 0) a[0] = f[0]; {BOTH} f[0] = 7;", "race"),
    "counted_in_an_earlier_round": (f"if (i == 0) atomic_inc(f); {BOTH} f[0] = 7;", "race"),
    "local_differs": (f"s[0] = l / 63; {BOTH} a[i] = s[0];", "race"),
    "worked_out": ("f[0] = zero + 1;", None),
    "same_in_each_group": ("f[l] = l * l;", None),
    "rounds_of_one_group": (f"for (int k = 0; k < 3; k++) {{ f[g] = zero + k; {BOTH} }}", None),
    "local_rounds": (
        f"for (int k = 0; k < 3; k++) {{ s[0] = zero + k; {BOTH} a[i] += s[0]; {BOTH} }}",
        None,
    ),
    "vector_and_lanes": ("if (i % 2) vstore3((int3)(4, 5, 6), 0, f); else f[1] = 5;", None),
    "wide": ("((global long4 *)f)[0] = (long4)(zero, -1, 2, 3);", None),
}

# A store and a read of local memory, with barriers that may or may not lie between.
SET, GET = "s[l] = l + 1;", "f[i] = s[63 - l];"
TWICE = "for (int k = 0; k < 2; k++)"
PHASES = {
    "apart": (f"{TWICE} {{ {SET} {BOTH} {GET} {BOTH} }}", None),
    "two_calls": (f"f[i] = flip(s, l); {BOTH} f[i] += flip(s, l);", None),
    "next_round": (f"{TWICE} {{ {SET} {BOTH} {GET} }}", "race"),
    "skipped_branch": (f"{SET} {BOTH} {GET} if (g == 0) {BOTH} {SET}", "race"),
    "no_rounds": (f"{SET} {BOTH} {GET} for (int k = 0; k < g; k++) {BOTH} {SET}", "race"),
    "by_break": (f"{SET} {TWICE} {{ {BOTH} {GET} if (k == g) break; {BOTH} }} {SET}", "race"),
    "by_continue": (f"{TWICE} {{ {SET} {BOTH} {GET} if (g) continue; {BOTH} }}", "race"),
    "other_memory": (f"{SET} {BOTH} {GET} barrier(CLK_GLOBAL_MEM_FENCE); {SET}", "race"),
    "by_pointer": (f"local int *p = s + l; {SET} {BOTH} {GET} *p = 0;", "race"),
    "by_function": (f"{SET} {BOTH} {GET} by_function_step(s + l);", "race"),
    "by_atomic": (f"{SET} {BOTH} {GET} atomic_inc(s);", "race"),
    "by_vstore": (f"{SET} {BOTH} {GET} if (!l) vstore2((int2)(0), 1, s);", "race"),
    "partly_set": (f"if (l < 32) {SET} {BOTH} {GET}", "uninitialised"),
}

# It misses these, or has words of its own for them.
OTHERS = {
    "rounds_of_two_groups": (f"f[0] = 1; {BOTH} f[0] = 2;", "race"),
    "same_lanes": ("((global int4 *)f)[0].zx = (int2)(zero, 1);", None),
    "two_roundings": (
        "if (g) vstore_half_rtz(0.1f, 0, (global half *)f);"
        "else vstore_half_rtp(0.1f, 0, (global half *)f);",
        "race",
    ),
    "padding": (
        "Pair p; ((char *)&p)[3] = i; p.first = 1; p.second = 2; ((global Pair *)f)[0] = p;",
        None,
    ),
    "no_wait": ("async_work_group_copy(s, a, 64, 0);", "unfinished-transfer"),
    "return_before_wait": (
        "event_t e = async_work_group_copy(s, a, 64, 0); if (g) return; wait_group_events(1, &e);",
        "unfinished-transfer",
    ),
    "last_copy_of_a_loop": (
        """event_t e = async_work_group_copy(s, a, 64, 0);
        for (int k = 0; k < 2; k++) {
            wait_group_events(1, &e);
            e = async_work_group_copy(s, a, 64, 0);
        }""",
        "unfinished-transfer",
    ),
    "event_taken_away": (
        """event_t e;
        e = async_work_group_copy(s, a, 32, 0);
        e = async_work_group_copy(s + 32, a, 32, 0);
        wait_group_events(1, &e);""",
        "unfinished-transfer",
    ),
    "one_wait_of_two": (
        """event_t e[2];
        e[0] = async_work_group_copy(s, a, 32, 0);
        e[1] = async_work_group_copy(s + 32, a, 32, 0);
        wait_group_events(1, &e[1]);
        f[i] = s[l];
        wait_group_events(1, e);""",
        "race",
    ),
    "each_wait_in_time": (
        """event_t e[2];
        e[0] = async_work_group_copy(s, a, 32, 0);
        e[1] = async_work_group_copy(s + 32, a, 32, 0);
        wait_group_events(1, e + 1);
        f[i] = s[32 + l / 2];
        wait_group_events(1, e);
        f[i] += s[l];""",
        None,
    ),
    "counter_around_a_barrier": (f"for (int k = 1; k > 0; k *= 2) {{ {BOTH} }}", "overflow"),
    "counter_in_a_branch": (
        f"int k = 1; if (g == 1) while (k != 0) {{ {BOTH} int next = k * 4; k = next; }}",
        "overflow",
    ),
    "doubling": (f"for (int k = 1; k > 0; k = doubling_step(k)) {{ {BOTH} }}", "overflow"),
    "counter_in_the_test": (f"int k = 1; while ((k *= 2) > 0) {{ {BOTH} }}", "overflow"),
    "counter_in_a_store": (f"int k = 1; while (k != 0) {{ f[i] = (k *= 2); {BOTH} }}", "overflow"),
    "step_from_the_body": (
        "uint k = 0, j = 0; for (uint r = 0; r < 9; r += k) f[i] = k = a[j++];",
        "out-of-bounds",
    ),
    "counter_under_a_choice": (
        f"int k = 1; f[i] = l > 3 ? k++ : 0; while (k-- > 0) {BOTH}",
        "barrier-divergence",
    ),
    "long_way_to_a_barrier": (
        "".join(f"int x{k} = 0;" for k in range(41))
        + "for (int k = 0; k < 41; k++) {"
        + "".join(f"x{k + 1} = x{k};" for k in reversed(range(40)))
        + f"x0 = l % 2; }} if (x40) {BOTH}",
        "barrier-divergence",
    ),
    "index_from_a_bad_quotient": (
        "if (i == 0) f[1000 / zero] = 1;",
        "division-by-zero out-of-bounds",
    ),
    "abs_as_bits": (f"a[i] = abs({LOWEST}) & 1023;", None),
    "abs_of_the_lowest": (f"a[i] = abs({LOWEST});", "overflow"),
    "abs_as_unsigned": (f"a[i] = abs({LOWEST}) % 7;", None),
    "lane_of_a_sum": ("a[i] = ((int2)(0, i) + 2147483600).y;", "overflow"),
    "lane_of_a_quotient": (f"a[i] = ((int2)(1, {LOWEST}) / (int2)(zero - 1)).y;", "overflow"),
}


def program_of(cases):
    source = DEFINITIONS + "".join(
        START.format(name=name, body=body) for name, (body, _) in cases.items()
    )
    reply = imported(source)
    assert not raw_notes(reply)
    launches = [
        Launch(name, [ITEMS], [GROUP], [Array(f"{name}_{x}", "int", ITEMS, 4) for x in "af"])
        for name in cases
    ]
    return with_host(reply["xml"], launches), launches


def expected_codes(cases):
    return {name: set((codes or "").split()) for name, (_, codes) in cases.items()}


def codes_by_kernel(cases):
    xml, _ = program_of(cases)
    reply = reply_of("run", xml, "--checked", "--timeout=280")
    kernels, found = kernels_by_block(xml), {name: set() for name in cases}
    for error in errors_of(reply):
        found[kernels[error["block"]].removesuffix("_step")].add(error["code"])
    assert reply["check"]["complete"]
    return found


@pytest.mark.parametrize("cases", [STORES, PHASES, OTHERS], ids=["stores", "phases", "others"])
def test_each_kernel_gets_its_verdict(cases):
    assert codes_by_kernel(cases) == expected_codes(cases)


def test_a_loop_whose_barrier_is_for_the_other_memory_is_told_so():
    halve = "if (l < k) a[i] += a[i + k];"
    body = f"for (int k = 32; k; k /= 2) {{ {halve} barrier(CLK_LOCAL_MEM_FENCE); }}"
    xml, _ = program_of({"halving": (body, "race")})
    (error,) = errors_of(reply_of("run", xml))
    assert "The barrier in this loop waits for the other kind of memory" in error["message"]
    mend = error["mend"]
    place = rf'(id="{mend["block"]}">\s*<field name="{mend["field"]}">)barrier_local'
    assert reply_of("run", re.sub(place, rf"\g<1>{mend['value']}", xml))["ok"]


@needs_oclgrind
def test_the_verdicts_on_stores_and_phases_are_oclgrinds():
    cases = STORES | PHASES
    xml, launches = program_of(cases)
    verdicts = verdicts_of(kernel_of(xml), launches)
    assert dict(zip(cases, (each.codes for each in verdicts))) == expected_codes(cases)


@pytest.mark.parametrize(
    "body",
    [
        "barrier(0);",
        "barrier(l ? CLK_LOCAL_MEM_FENCE : 0);",
        "event_t e = async_work_group_copy(s, a, 64, 0); wait_group_events(l, &e);",
    ],
)
def test_import_makes_no_wait_stronger_than_it_was(body):
    (note,) = raw_notes(imported(START.format(name="weak", body=body)))
    assert "barrier or a fence" in note or "an event of its own" in note


def test_a_kernel_that_waits_for_a_copy_is_traced():
    body = "event_t e = async_work_group_copy(s, a, 64, 0); wait_group_events(1, &e); f[i] = s[l];"
    done = blockcl("trace", "-", "--item=1", stdin=program_of({"copy": (body, None)})[0])
    assert (done.returncode, "read s[1] -> 0" in done.stdout) == (0, True), done.stderr


def on_both_sides(kind, first, *body):
    """The body as it runs on the host, and then in a parallel loop. `x` is a vector of 3."""
    start = b.array("a", kind, 1, b.numbers(str(first)))
    declared = b.declare("x", v.vector(f"{kind}3", 1, b.element("a", 0), 1))
    end = b.store("a", [0], v.lanes(n("x"), "y"))
    shown = b.show(n("a"))
    return [start, declared, *body, end, shown], [
        start,
        b.parallel("i", 1, declared, *body, end),
        shown,
    ]


def bad(block):
    return block.set(id="bad")


X = n("x")
LANES = {
    "a sum": ("char", 64, b.assign("x", bad(X + X)), "64 + 64 = 128"),
    "a product": ("short", -256, bad(v.put(X, "*=", X)), "-256 × -256 = 65536"),
    "some lanes": (
        *("int", -2147483647, bad(v.put(v.lanes(X, "zy"), "-=", v.vector("int2", 2)))),
        "-2147483647 − 2 = -2147483649",
    ),
    "a wide product": ("long", 2**32, b.assign("x", bad(X * X)), f"{2**32} × {2**32}"),
    "an absolute value": (
        "char",
        -128,
        b.assign("x", bad(Block("math_single", {"OP": "ABS"}, NUM=X))),
        "|-128| = 128",
    ),
}


@pytest.mark.parametrize("name", LANES)
def test_a_signed_lane_that_overflows_is_found(name):
    kind, first, statement, words = LANES[name]
    for blocks in on_both_sides(kind, first, statement):
        (finding,) = errors_of(run(*blocks))
        assert (finding["code"], finding["block"]) == ("overflow", "bad")
        assert re.search(
            f"{re.escape(words)}, which does not fit in an? {kind}", finding["message"]
        )


EDGES = """
kernel void edges(global const {0} *a, global const {0} *c, global {0} *out)
{{
    int i = get_global_id(0);
    {0}4 x = ({0}4)(1, 1, a[i], 1);
    out[3 * i] = (x + c[3 * i]).z;
    out[3 * i + 1] = (x - c[3 * i + 1]).z;
    out[3 * i + 2] = (x * c[3 * i + 2]).z;
}}"""


@pytest.mark.parametrize("kind, bits", [("char", 8), ("short", 16), ("int", 32), ("long", 64)])
def test_lanes_overflow_exactly_where_the_true_result_does_not_fit(kind, bits):
    top = 2 ** (bits - 1)
    root = math.isqrt(top)
    edges = [sign * x for x in (0, 1, 2, root, root + 1, top // 2, top - 1) for sign in (1, -1)]
    pairs = [(x, y) for x in [*edges, -top] for y in edges]
    dtype, size = f"i{bits // 8}", bits // 8
    firsts, seconds = np.array(pairs, dtype).T
    arrays = [
        Array("a", kind, len(pairs), size, firsts),
        Array("c", kind, 3 * len(pairs), size, seconds.repeat(3)),
        Array("out", kind, 3 * len(pairs), size),
    ]
    launch = Launch("edges", [len(pairs)], [1], arrays)
    reply = reply_of("run", with_host(imported(EDGES.format(kind))["xml"], [launch]))
    assert [each["count"] for each in errors_of(reply)] == [
        sum(not all(-top <= op(lane, y) < top for lane in (1, x)) for x, y in pairs)
        for op in (operator.add, operator.sub, operator.mul)
    ]


def test_an_unsigned_lane_wraps_around():
    for blocks in on_both_sides("uchar", 200, v.put(X, "*=", X)):
        assert run(*blocks)["stdout"].split() == [str(200 * 200 % 256)]


def test_many_may_paint_a_pixel_in_one_colour():
    paint = v.set_pixel("picture", v.vector("int2", 1, 0), v.vector("float4", 1))
    reply = check(
        b.array("picture", "float4", b.shape(1, 2)),
        b.launch("paint", 4, n("picture")),
        b.show(v.lanes(b.element("picture", 0, 1), "x")),
        b.kernel("paint", [v.takes_image("picture", "WRITE")], paint),
    )
    assert (errors_of(reply), reply["stdout"]) == ([], "1\n")
