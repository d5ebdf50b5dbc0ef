"""An imported kernel does what its source does. The source itself, on PoCL, is the reference.

PROGRAM_SEEDS=N tries more random programs.
"""

import os
from pathlib import Path

import pytest

from support.imports import assert_same_results, doubts_of, imported, kernel_of, raw_notes
from support.random_c import random_kernel

HERE = Path(__file__).parent


@pytest.mark.parametrize("name", ["flow", "data"])
def test_c_becomes_blocks_with_the_same_results(name):
    reply = imported(HERE / f"{name}.cl")
    assert reply["diagnostics"] == doubts_of(reply)
    assert 'type="raw_' not in reply["xml"]
    assert_same_results((HERE / f"{name}.cl").read_text(), kernel_of(reply["xml"]))


def test_what_has_no_block_stays_as_text_with_a_reason():
    reply = imported(HERE / "no_block.cl")
    notes = raw_notes(reply)
    assert len(notes) == reply["xml"].count('type="raw_') == reply["xml"].count("Kept as text: ")
    assert any(note.endswith(":28: Kept as text: The blocks have no goto.") for note in notes)
    again = kernel_of(reply["xml"])
    assert "// Both at once." in again
    assert_same_results((HERE / "no_block.cl").read_text(), again)


@pytest.mark.parametrize("seed", range(int(os.environ.get("PROGRAM_SEEDS", 12))))
@pytest.mark.sample(6)
def test_random_arithmetic_keeps_its_results(seed):
    source = random_kernel(seed)
    reply = imported(source)
    assert raw_notes(reply) == []
    assert_same_results(source, kernel_of(reply["xml"]))
