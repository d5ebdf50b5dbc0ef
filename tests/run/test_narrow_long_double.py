"""An export where a long double is only a double, as on Apple silicon. The type is replaced in its
text, since this machine's C library knows no other."""

import math
import re

import numpy as np
import pytest

from support import blocks as b
from support import values as v
from support.blocks import name as n
from support.data_files import Reader, npy
from support.exported import make
from support.product import execute, generate

pytestmark = pytest.mark.toolchain

ODD = 2**53 + 1
PROJECT = b.project(
    b.parameter("big", 0, "long"),
    b.parameter("far", 1, "double"),
    b.array("longs", "long", 1, role="input"),
    b.array("huge", "ulong", 1, role="input"),
    b.show(n("big")),
    b.show(v.convert(n("big"), "ulong", saturation="SAT")),
    b.show(b.cast(v.convert(n("big"), "double", "RTP"), "long")),
    b.show(v.apply("vector_function_1", "length", v.vector("double2", n("far") * 3, n("far") * 4))),
    b.show(v.apply("real_function_2", "rootn", n("far"), 3)),
    *[b.array(name, "long", 1) for name in ("one", "other")],
    *(b.store("one", [0], n("big")), b.store("other", [0], n("big") - b.element("longs", 0))),
    b.Block("array_compare", {"ACTUAL": "one", "EXPECTED": "other"}, TOLERANCE=0),
)


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    folder = tmp_path_factory.mktemp("narrow")
    generate(PROJECT, folder)
    for path in (folder / "runtime").iterdir():
        text = path.read_text().replace("long double", "double")
        text = text.replace("%.18Lg", "%.18g").replace("strtold", "strtod")
        path.write_text(re.sub(r"(\.\d+|p\d+)L\b", r"\1", text))
    make(folder)
    return folder / "program"


def test_whole_numbers_keep_every_digit(program, tmp_path):
    done = execute([program, f"--set=big={ODD}", "--set=far=1e300"])
    whole, length, root = done.stdout.split()[:3], *map(float, done.stdout.split()[3:5])
    assert (done.returncode, whole) == (0, [str(ODD), str(ODD), str(ODD + 1)])
    assert math.isclose(length, 5e300, rel_tol=1e-15) and math.isclose(root, 1e100, rel_tol=1e-15)
    (tmp_path / "one.csv").write_text("1")
    done = execute([program, f"--set=big={ODD}", f"--in=longs={tmp_path}/one.csv"])
    assert done.returncode == 1 and f"is {ODD}, but other[0] is {ODD - 1}" in done.stderr

    read = Reader(program, tmp_path)
    text = f"0\n{ODD}\n-{ODD}.00\n9.007199254740993e15\n0x7fffffffffffffff\n{-2**63}\n100e-2\n"
    assert read("longs", "a.csv", text).tolist() == [0, ODD, -ODD, ODD, 2**63 - 1, -(2**63), 1]
    assert read("huge", "a.npy", npy(np.array([ODD, 2**63 - 1]))).tolist() == [ODD, 2**63 - 1]
    assert read("huge", "a.csv", f"{2**64 - 1}").tolist() == [2**64 - 1]
    read.assert_refused("longs", "a.csv", f"{2**63}", "does not fit")
    read.assert_refused("huge", "a.csv", f"{2**64}", "does not fit")
    read.assert_refused("longs", "a.npy", npy(np.array([2.0**63])), "does not fit")
    read.assert_refused("longs", "a.csv", f"{ODD}.5", "not a whole number")
