"""Barriers under a test that a whole group passes or fails. PoCL can miscompile those, so the
checked forms have none."""

import numpy as np
import pytest

from support.imports import imported
from support.launches import Array, Launch, with_host
from support.product import reply_of

pytestmark = pytest.mark.any_device

GROUP, ITEMS = 4, 12
DATA = np.arange(1, ITEMS + 1, dtype="i4")
ROWS = DATA.reshape(-1, GROUP)
START = """
kernel void work(global int *a, int one)
{
    local int tile[4];
    int l = get_local_id(0), g = get_group_id(0), i = g * 4 * one + l;
    int own = a[i];
"""
TURN = """
int turn(local int *tile, int l, int own)
{
    tile[l] = own;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int step = 2; step > 0; step /= 2) {
        if (l < step)
            tile[l] += tile[l + step];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (l == 0)
        own += tile[0];
    return own;
}
"""


def run(source, command="run"):
    launch = Launch("work", [ITEMS], [GROUP], [Array("a", "int", ITEMS, 4, DATA), np.int32(1)])
    return reply_of(command, with_host(imported(source)["xml"], [launch]), "--timeout=120")


def assert_prints(reply, expected):
    assert reply["status"] == 0, reply["diagnostics"]
    assert reply["stdout"].split()[2:] == list(map(str, expected.flat))


def test_a_branch_with_barriers_before_another_barrier():
    body = """
    if (g % 2 == 0) {
        tile[l] = own;
        barrier(CLK_LOCAL_MEM_FENCE);
        own += tile[3 - l];
        barrier(CLK_LOCAL_MEM_FENCE);
        if (l == 0)
            own += 100;
    }
    tile[l] = own;
    barrier(CLK_LOCAL_MEM_FENCE);
    a[i] = tile[l ^ 1];
}"""
    expected = ROWS.copy()
    expected[::2] += ROWS[::2, ::-1] + [100, 0, 0, 0]
    assert_prints(run(START + body), expected[:, [1, 0, 3, 2]])


def test_a_function_with_barriers_that_some_groups_never_call():
    body = """
    if (g == one)
        return;
    for (int round = 0; round < 2 + own / 999; round++) {
        own = turn(tile, l, own);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    a[i] = own;
}"""
    expected = ROWS.copy()
    for _ in range(2):
        expected[::2, 0] += expected[::2].sum(axis=1)
    assert_prints(run(TURN + START + body), expected)


BROADCAST = """
int last(local int *tile, int own)
{
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) == 3)
        tile[0] = own;
    barrier(CLK_LOCAL_MEM_FENCE);
    return tile[0];
}
"""
LAST = ROWS[:, 3:]
CALLS_IN_VALUES = {
    "while (last(tile, own) < 10) own += 3;": ROWS + [[6], [3], [0]],
    "if (last(tile, own) > 4) own = last(tile, own) * last(tile, last(tile, l));": np.where(
        LAST > 4, LAST * 3, ROWS
    ),
    "int t = 0; while (t++ < g && last(tile, own) < 14) own++;": ROWS + [[0], [1], [2]],
    "if (g == 0 || last(tile, own) == 8) own = g ? last(tile, -own) : 0;": np.array(
        [[0] * 4, [-8] * 4, ROWS[2]]
    ),
}


@pytest.mark.parametrize("body", CALLS_IN_VALUES)
def test_a_function_with_barriers_that_is_called_within_a_value(body):
    reply = run(BROADCAST + START + body + "a[i] = own; }", "trace")  # which runs every form
    assert_prints(reply, CALLS_IN_VALUES[body])


def test_a_loop_that_skips_a_round_with_barriers():
    body = """
    for (int round = 0; round <= 2 + g % 2; round++) {
        if (round == one)
            continue;
        if (l % 2 == 0)
            tile[l / 2] = own;
        else
            tile[2 + l / 2] = -own;
        barrier(CLK_LOCAL_MEM_FENCE);
        own += tile[3 - l];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    a[i] = own;
}"""
    expected = ROWS.copy()
    for group, row in enumerate(expected):
        for _ in range(2 + group % 2):
            row += np.concatenate([row[::2], -row[1::2]])[::-1]
    assert_prints(run(START + body), expected)


def test_loops_within_a_loop_that_skips_a_round():
    body = """
    for (int round = 0; round <= one + 1; round++) {
        if (round == one)
            continue;
        for (int n = l; n < 4; n += 4)
            tile[n] = n;
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int inner = 0; inner < one + 1; inner++) {
            own += tile[3 - l];
            barrier(CLK_LOCAL_MEM_FENCE);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    a[i] = own;
}"""
    assert_prints(run(START + body), ROWS + 4 * np.arange(GROUP)[::-1])


def test_the_wait_for_a_copy_in_a_branch_is_traced():
    body = """
    if (own > 0) {
        event_t copy = async_work_group_copy(tile, a + g * 4, 4, 0);
        wait_group_events(1, &copy);
        barrier(CLK_GLOBAL_MEM_FENCE);
        a[i] = tile[3 - l];
    }
}"""
    reply = run(START + body, "trace")
    assert_prints(reply, ROWS[:, ::-1])
    assert "no-trace" not in [item["code"] for item in reply["diagnostics"]]


SCAN = """
int scan(local int *t, int size)
{
    int l = get_local_id(0), apart = 1;
    for (int d = size >> 1; d > 0; d >>= 1) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (l < d)
            t[apart * (2 * l + 2) - 1] += t[apart * (2 * l + 1) - 1];
        apart *= 2;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    int total = t[size - 1];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (l == 0)
        t[size - 1] = 0;
    for (int d = 1; d < size; d *= 2) {
        apart >>= 1;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (l < d) {
            int left = apart * (2 * l + 1) - 1, right = apart * (2 * l + 2) - 1, old = t[left];
            t[left] = t[right];
            t[right] += old;
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    return total;
}
"""


def test_a_scan_in_a_function_is_traced():
    body = "tile[l] = own; int total = scan(tile, 4 * one); a[i] = 100 * total + tile[l]; }"
    expected = 100 * ROWS.sum(axis=1, keepdims=True) + ROWS.cumsum(axis=1) - ROWS
    assert_prints(run(SCAN + START + body, "trace"), expected)
