"""Runs that go wrong say why, on the block where there is one, and leave nothing behind."""

import pytest

from support import blocks as b
from support import values as v
from support.blocks import name as n
from support.interception import intercepting
from support.product import blockcl, example, reply_of, script

pytestmark = pytest.mark.sanitized


def failure(source, *flags, status=1, **options):
    reply = reply_of("run", source, *flags, **options)
    assert (reply["ok"], reply["status"], len(reply["diagnostics"])) == (False, status, 1), reply
    return {**reply, **reply["diagnostics"][0]}


def launch_of(items, group):
    return b.project(
        b.parameter("n", items),
        b.launch("k", n("n"), group=group).set(id="here"),
        b.kernel("k", []),
    )


def test_an_endless_kernel_is_killed_at_its_limit():
    endless = b.parallel("i", 1, b.loop(True, b.store("a", [0], b.element("a", 0) + 1)))
    reply = failure(b.project(b.array("a", "uint", 1), b.show("started"), endless), "--timeout", 1)
    assert (reply["code"], reply["stdout"]) == ("timeout", "started\n")


def test_endless_printing_is_cut():
    reply = failure(b.project(b.loop(True, b.show("x" * 5000))))
    assert (reply["code"], len(reply["stdout"])) == ("output-limit", 16 << 20)


def test_a_host_index_out_of_bounds():
    reply = failure(
        b.project(
            b.array("m", "int", b.shape(2, 3)),
            b.parameter("count", 9),
            b.count("i", 0, n("count"), b.show(b.element("m", 1, n("i"))).set(id="here")),
        )
    )
    assert (reply["code"], reply["block"], reply["stdout"]) == (
        "out-of-bounds",
        "here",
        "0\n0\n0\n",
    )
    assert reply["message"] == '"m" has no column 3. Its columns go from 0 to 2.'


def test_the_driver_does_not_hide_a_division_by_zero():
    reply = reply_of(
        "run",
        b.project(b.parameter("zero", 0), b.parallel("i", 1), b.show(b.number(7) // n("zero"))),
        "--unchecked",
    )
    assert (reply["status"], reply["stdout"], reply["diagnostics"][0]["code"]) == (1, "", "crash")


@pytest.mark.parametrize("size", [-3, 2**31])
def test_an_impossible_array(size):
    reply = failure(b.project(b.parameter("n", size), b.array("a", "int", n("n")).set(id="here")))
    assert (reply["code"], reply["block"]) == ("bad-size", "here") and str(size) in reply["message"]


@pytest.mark.parametrize(
    "items, group, words", [(10, 4, "4 does not divide 10"), (2**20, 2**20, "allows at most")]
)
def test_launch_sizes_are_explained_in_words(items, group, words):
    reply = failure(launch_of(items, group))
    assert (reply["code"], reply["block"]) == ("launch-size", "here")
    assert (
        f"{items} work-items in groups of {group}" in reply["message"] and words in reply["message"]
    )


def test_no_driver(tmp_path):
    env = {"OCL_ICD_VENDORS": str(tmp_path)}
    reply = failure(example("vector_add"), status=3, env=env)
    assert (reply["code"], reply["stdout"]) == ("no-device", "") and "pocl-opencl-icd" in reply[
        "message"
    ]
    listing = blockcl("devices", env=env)
    assert listing.returncode == 3 and "pocl-opencl-icd" in listing.stderr


def test_a_missing_kind_of_device_is_reported_on_its_block_and_can_be_overridden():
    xml = b.project(b.use_device("gpu").set(id="here"), b.show(1))
    only_pocl = {"OCL_ICD_VENDORS": "pocl.icd"}
    reply = failure(xml, status=3, env=only_pocl)
    assert (reply["code"], reply["block"]) == ("no-device", "here")
    assert reply_of("run", xml, "--device", "0", env=only_pocl)["stdout"] == "1\n"


@pytest.mark.parametrize("env", [{"PATH": "/nonexistent", "CXX": ""}, {"CXX": "/nonexistent/g++"}])
def test_no_compiler(env):
    reply = failure(example("vector_add"), "--no-sandbox", status=3, env=env)
    assert reply["code"] == "no-compiler" and "g++" in reply["message"]


def test_a_compiler_that_does_not_work_shows_its_log(tmp_path):
    env = {"CXX": script(tmp_path / "cxx", "echo 'cc1plus: No such file' >&2; exit 1")}
    reply = failure(example("vector_add"), status=3, env=env)
    assert (reply["code"], reply["build_log"]["host"]) == ("no-compiler", "cc1plus: No such file\n")


@pytest.mark.parametrize("side, file", [("host", "host.cpp"), ("kernel", "kernel.cl")])
def test_a_failed_build_shows_its_log_on_the_block(side, file):
    def value(place):
        return v.raw_value("oops" if place == side else "1", "int").set(id=place)

    xml = b.project(
        b.array("a", "int", 1),
        b.store("a", [0], value("host")),
        b.parallel("i", 1, b.store("a", [0], value("kernel"))),
        b.show(n("a")),
    )
    reply = failure(xml)
    assert (reply["code"], reply["block"], reply["stdout"]) == ("build-failed", side, "")
    assert "oops" in reply["build_log"][side]
    assert f"Build log of {file}" in blockcl("run", "-", stdin=xml).stderr


@pytest.mark.toolchain
def test_a_device_without_doubles_is_named(tmp_path):
    xml = b.project(b.array("a", "double", 1), b.parallel("i", 1, b.store("a", [0], 1)))
    env = intercepting(
        tmp_path, clGetDeviceInfo="if ((int)b == CL_DEVICE_EXTENSIONS && d) *(char *)d = 0;"
    )
    reply = failure(xml, "--no-sandbox", status=3, env=env)
    assert reply["message"].startswith(f"{reply['device']} cannot compute with double")


def test_no_shell_reads_paths_or_values(tmp_path):
    folder = tmp_path / "a b; $(touch hacked) 'c"
    folder.mkdir()
    flags = ["--out", f"result={folder}/`touch hacked`.csv"]
    done = blockcl("run", example("vector_add"), *flags, env={"TMPDIR": str(folder)}, cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    assert (folder / "`touch hacked`.csv").read_text() == "4\n6\n8\n10\n"
    assert list(tmp_path.rglob("hacked")) == []
