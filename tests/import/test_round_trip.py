"""From the second round on, importing kernel.cl and generating it again changes nothing."""

import os
from pathlib import Path

import pytest

from support.imports import kernel_of, regenerated
from support.product import EXAMPLES
from support.random_programs import STATEMENTS, Program


def assert_settles(first):
    second = regenerated(first)
    assert second.count("__kernel") == first.count("__kernel")
    assert second == first or regenerated(second) == second


WITH_KERNELS = [path for path in EXAMPLES if path.stem != "device_query"]


@pytest.mark.parametrize("path", WITH_KERNELS, ids=lambda path: path.stem)
def test_an_example_settles(path):
    assert_settles(kernel_of(path))


@pytest.mark.parametrize("seed", range(int(os.environ.get("PROGRAM_SEEDS", 12))))
@pytest.mark.sample(6)
def test_a_random_program_settles(seed):
    program = Program(seed)
    statements = program.grow([program.start([3] * len(program.slots))])
    assert_settles(kernel_of(program.xml([next(statements) for _ in range(STATEMENTS)])))


@pytest.mark.parametrize("path", sorted(Path(__file__).parent.glob("*.cl")), ids=lambda p: p.stem)
def test_plain_c_settles(path):
    assert_settles(regenerated(path))
