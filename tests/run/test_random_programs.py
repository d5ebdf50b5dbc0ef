"""Seeded random programs compile without warnings, and host, device and Python agree on them.

PROGRAM_SEEDS=N tries more of them.
"""

import os

import numpy as np
import pytest

from support import random_terms as t
from support.builtins import DTYPES
from support.product import compile_kernel_strictly, generate, output_of
from support.random_programs import ITEMS, STATEMENTS, Program


@pytest.mark.parametrize("seed", range(int(os.environ.get("PROGRAM_SEEDS", 6))))
@pytest.mark.sample(6)
def test_both_sides_agree_with_python(seed, tmp_path):
    program = Program(seed)
    given = [[program.rng.randint(-6, 14) for _ in program.slots] for _ in range(ITEMS)]
    envs = list(map(program.start, given))
    statements = program.grow(envs)
    xml = program.xml([next(statements) for _ in range(STATEMENTS)])
    generate(xml, tmp_path)
    compile_kernel_strictly(tmp_path)

    np.save(tmp_path / "given.npy", given)
    names = [f"{side}_{kind}" for side in ("host", "device") for kind in ("long", "double")]
    output_of(
        xml,
        f"--in=given={tmp_path}/given.npy",
        *[f"--out={name}={tmp_path}/{name}.npy" for name in names],
    )
    for name in names:
        kind = name.split("_")[1]
        expected = [
            [
                t.convert(slot.value(env)[0], kind)
                if (slot.kind in t.REALS) == (kind == "double")
                else 0
                for slot in program.slots
            ]
            for env in envs
        ]
        np.testing.assert_array_equal(
            np.load(tmp_path / f"{name}.npy"), np.array(expected, DTYPES[kind]), err_msg=name
        )
