"""What `generate` writes, built with make and run without blockcl."""

import shutil

import pytest

from support.exported import exported_program, make
from support.product import example, execute, generate

pytestmark = pytest.mark.toolchain


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    return exported_program(tmp_path_factory)


def test_an_example_builds_with_make_and_runs_from_anywhere(program, tmp_path):
    # Over the earlier export, so that make has only the host to compile.
    shutil.copytree(program.parent, tmp_path / "written")
    generate(example("vector_add"), tmp_path / "written", "--set", "n=2")
    make(tmp_path / "written")
    shutil.move(tmp_path / "written", tmp_path / "moved elsewhere")
    program = tmp_path / "moved elsewhere" / "program"
    assert execute([program], cwd="/").stdout.count("\n") == 2
    assert (
        execute([program, "--device=cpu", "--set", "n=1009"])
        .stdout.splitlines()[-1]
        .startswith("result[1008]:2020.00")
    )

    (program.parent / "kernel.cl").write_text("__kernel void vector_add(__ global float *a) {}")
    failed = execute([program])
    assert (failed.returncode, failed.stdout) == (1, "")
    assert "Build log of kernel.cl" in failed.stderr and "'__'" in failed.stderr


def test_parameters(program):
    assert (
        execute([program, "--set", "n=7", "--set=n=0xFF", "--set", "on=true"]).stdout
        == "255 true\n"
    )
    assert "n, on" in execute([program, "--help"]).stdout


@pytest.mark.parametrize(
    "flags, status, words",
    [
        ("--set m=1", 2, "The names are: n, on."),
        ("--set n=256", 2, "does not fit in the type uchar"),
        ("--set n=two", 2, "is not a number"),
        ("--set", 2, "needs a value"),
        ("--in n=x.csv", 2, 'no input array called "n"'),
        ("--out list=x.xlsx", 2, "format is unknown"),
        ("--frobnicate", 2, "Unknown flag"),
        ("--in list=absent.csv", 1, "No such file"),
        ("--out list=absent/x.csv", 1, "Cannot save"),
        ("--device no-such-device", 3, "Choose one of: 0 ("),
    ],
)
def test_wrong_flags(program, flags, status, words, tmp_path):
    done = execute([program, *flags.split()], cwd=tmp_path)
    assert (done.returncode, done.stdout) == (status, "") and words in done.stderr
