"""Seeded random kernels, correct or with one planted fault, get Oclgrind's verdict from blockcl.

Each seed is a program of several kernels. The seeds take the faults in turn, so that a dozen of
them plant every one. ORACLE_SEEDS=N tries more.
"""

import os
import random
import re
from dataclasses import dataclass

import numpy as np
import pytest

from support.imports import imported, kernel_of, raw_notes
from support.kernel_idioms import FAULTS, IDIOMS, NEED_STACKED_GROUPS
from support.launches import kernels_by_block, with_host
from support.oclgrind import needs_oclgrind, verdicts_of
from support.product import reply_of
from support.random_kernels import RECORDS, Kernel

CLEAN, FAULTY = 3, 6
SHUFFLED_FAULTS = random.Random(0).sample(FAULTS, len(FAULTS))
# Oclgrind takes the padding of a vector of 3 for a value, and misplaces a strided copy's shadow.
FALSELY_UNSET = re.compile(r"strided_copy|float3")


@dataclass
class Case:
    kernel: Kernel
    text: str
    codes: set


def random_case(name, rng, idiom, fault=None, code=None):
    kernel = Kernel(name, rng, fault in NEED_STACKED_GROUPS)
    idioms = [(idiom, fault), *[(rng.choice(IDIOMS), None) for _ in range(rng.choice([0, 1, 1]))]]
    rng.shuffle(idioms)
    return Case(kernel, kernel.write(idioms), {code} if fault else set())


def random_cases(seed):
    """The correct ones come first."""
    rng = random.Random(seed)
    plans = [(IDIOMS[(seed * CLEAN + n) % len(IDIOMS)],) for n in range(CLEAN)]
    plans += [SHUFFLED_FAULTS[(seed * FAULTY + n) % len(FAULTS)] for n in range(FAULTY)]
    return [random_case(f"k{index}", rng, *plan) for index, plan in enumerate(plans)]


class Program:
    def __init__(self, cases):
        reply = imported(RECORDS + "".join(case.text for case in cases))
        assert not raw_notes(reply)
        self.launches = [case.kernel.launch() for case in cases]
        self.xml = with_host(reply["xml"], self.launches)
        self.kernels = kernels_by_block(self.xml)

    def run(self, first, last, *flags, seconds=280):
        chosen = f"--set=first={first}", f"--set=last={last}"
        # The driver compiles each form at its first launch, which counts as running.
        return reply_of("run", self.xml, *chosen, f"--timeout={seconds}", *flags)

    def codes(self, reply, case):
        # A kernel's functions have its name before an underscore.
        return {
            item["code"]
            for item in errors_of(reply)
            if self.kernels.get(item["block"], "").split("_")[0] == case.kernel.name
        }


def errors_of(reply):
    return [item for item in reply["diagnostics"] if item["severity"] == "error"]


def oracle_codes(verdict, case):
    doubted = {"uninitialised"} - case.codes if FALSELY_UNSET.search(case.text) else set()
    return verdict.codes - doubted


def printed_out(reply, case):
    line = re.search(rf"^{case.kernel.out.name} = (.*)", reply["stdout"], re.MULTILINE)
    return line and [int(word) for word in line[1].split()]


def miscomputed(reply, cases, verdicts):
    """The kernels whose `out` differs from Oclgrind's."""
    outs = [verdict.arrays[case.kernel.out.name] for case, verdict in zip(cases, verdicts)]
    return [
        case.text
        for case, out in zip(cases, outs)
        if printed_out(reply, case) != np.frombuffer(out, "u4").tolist()
    ]


@needs_oclgrind
@pytest.mark.toolchain
@pytest.mark.parametrize("seed", range(int(os.environ.get("ORACLE_SEEDS", 4))))
def test_verdicts_agree(seed):
    cases = random_cases(seed)
    program = Program(cases)
    verdicts = verdicts_of(kernel_of(program.xml), program.launches)
    for case, verdict in zip(cases, verdicts, strict=True):
        assert oracle_codes(verdict, case) == case.codes, case.text + verdict.log[:2000]

    checked = program.run(0, len(cases), "--checked")
    assert checked["check"]["complete"], errors_of(checked)
    for case in cases:
        assert program.codes(checked, case) == case.codes, case.text

    clean = program.run(0, CLEAN)
    assert (clean["status"], errors_of(clean)) == (0, [])
    assert checked["stdout"].startswith(clean["stdout"])
    assert not miscomputed(clean, cases[:CLEAN], verdicts)

    for index, case in enumerate(cases[CLEAN:], CLEAN):
        reply = program.run(index, index + 1)
        assert (reply["status"], program.codes(reply, case)) == (1, case.codes), case.text

    # A miscompiled kernel may never end.
    bare = program.run(0, CLEAN, "--unchecked", seconds=30)
    assert clean["stdout"] == bare["stdout"]
