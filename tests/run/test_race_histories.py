"""Seeded random histories of one element get the verdict of a search through all their pairs.

One kernel acts out the histories that its input describes. RACE_HISTORIES=N tries more that race.
"""

import itertools
import os
import random
from typing import NamedTuple

import numpy as np

from run.test_checked import errors_of
from support import blocks as b
from support.blocks import name as n
from support.imports import imported
from support.launches import with_host_blocks
from support.product import reply_of

READ, ATOMIC, STORE_ZERO, STORE_ONE = range(1, 5)
GROUPS, GROUP, ROUNDS, STEPS = 2, 64, 3, 2
# Each group has a pair of neighbours, and one in another warp.
MEMBERS = [0, 1, 40]
ACTOR = f"""
kernel void act(global const int *plan, global int *cells, global int *sums, int count)
{{
    int i = get_global_id(0), sum = 0;
    for (int round = 0; round < {ROUNDS}; round++) {{
        for (int k = 0; k < count * {STEPS}; k++) {{
            int cell = k / {STEPS}, deed = plan[(k * {ROUNDS} + round) * {GROUPS * GROUP} + i];
            if (deed == {READ})
                sum += cells[cell];
            else if (deed == {ATOMIC})
                atomic_or(cells + cell, 1);
            else if (deed != 0)
                cells[cell] = deed - {STORE_ZERO};
        }}
        barrier(CLK_GLOBAL_MEM_FENCE);
    }}
    sums[i] = sum;
}}"""


class When(NamedTuple):
    step: int
    round: int
    group: int
    member: int


MOMENTS = [When(*x) for x in itertools.product(range(STEPS), range(ROUNDS), range(GROUPS), MEMBERS)]


def random_history(dice):
    moments = dice.choice([MOMENTS, [each for each in MOMENTS if each.group == 0]])
    deeds = [READ, ATOMIC, STORE_ZERO, *[STORE_ONE] * 4]
    return {when: dice.choice(deeds) for when in dice.sample(moments, dice.randint(2, 7))}


def count_races(history):
    return sum(
        history[a] != history[c]
        and (a.group != c.group or (a.round == c.round and a.member != c.member))
        for a, c in itertools.combinations(history, 2)
    )


def codes_for(histories, folder):
    plan = np.zeros((len(histories), STEPS, ROUNDS, GROUPS, GROUP), np.int32)
    for cell, history in enumerate(histories):
        for when, deed in history.items():
            plan[cell][when] = deed
    np.save(folder / "plan.npy", plan.ravel())
    flags = f"--in=plan={folder}/plan.npy", f"--set=count={len(histories)}"
    reply = reply_of("run", folder / "act.xml", "--checked", *flags)
    assert reply["check"]["complete"], reply["diagnostics"]
    return {each["code"] for each in errors_of(reply)}


def test_each_history_gets_its_verdict(tmp_path):
    host = [
        *(b.parameter("count", 1), b.array("plan", "int", 1, role="input")),
        *(b.array("cells", "int", n("count")), b.array("sums", "int", GROUPS * GROUP)),
        b.launch("act", GROUPS * GROUP, *map(n, ["plan", "cells", "sums", "count"]), group=GROUP),
    ]
    (tmp_path / "act.xml").write_text(with_host_blocks(imported(ACTOR)["xml"], *host))
    dice = random.Random(1)
    histories = (random_history(dice) for _ in itertools.count())
    clean = itertools.islice((each for each in histories if count_races(each) == 0), 4000)
    assert codes_for(list(clean), tmp_path) == set()
    # One race among several accesses is the easiest to lose.
    racy = (each for each in histories if count_races(each) == 1 and len(each) > 2)
    for history in itertools.islice(racy, int(os.environ.get("RACE_HISTORIES", 30))):
        assert codes_for([history], tmp_path) == {"race"}, history
