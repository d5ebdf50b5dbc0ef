"""The compiler reports a unit test that its file does not list, but not a file that never runs."""

import re
from pathlib import Path

HERE = Path(__file__).parent


def test_main_calls_every_file_of_unit_tests():
    called = re.findall(r"\b(test_\w+)\(\)", (HERE / "main.c").read_text())
    assert set(called) == {file.stem for file in HERE.glob("test_*.c")}
