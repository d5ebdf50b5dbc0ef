"""Both forms of export make up for the faults of drivers, or refuse to run."""

import math
import re

import pytest

from run.test_driver_faults import (
    AFTER_SKIPPED_BARRIER,
    DATA,
    KERNELS,
    OWN_DRIVER,
    SKIPPED_BARRIER,
    WRONG_ON_RUSTICL,
    intels_runtime,
    own_pocl,
    posing_as,
    printed,
    project_of,
)
from run.test_raw_around_barriers import BARRIER_IN_BRANCH, OBSTACLES, project
from support import blocks as b
from support import host as h
from support import values as v
from support.blocks import name as n
from support.exported import make
from support.imports import imported
from support.interception import intercepting
from support.plain import generate_plain
from support.product import ROOT, execute, generate

pytestmark = pytest.mark.toolchain


def pocl_posing_as(version, folder, **hooks):
    says = f'if ((int)b == CL_DRIVER_VERSION && d) snprintf((char *)d, c, "{version}.0");'
    return intercepting(folder, clGetDeviceInfo=says, **hooks)


def built(source, folder, form):
    (generate_plain if form == "plain" else generate)(source, folder / "out")
    make(folder / "out")
    return folder / "out/program"


def outcome(program, env=None):
    done = execute([program], env=env)
    return done.returncode, done.stdout, done.stderr


@pytest.mark.parametrize("name", KERNELS)
def test_the_plain_form_of_a_kernel_that_pocl_gets_wrong(name, tmp_path):
    source, expected = KERNELS[name]
    program = built(project_of(source), tmp_path, "plain")
    assert outcome(program) == (0, printed(expected), "")
    assert outcome(program, own_pocl()) == (0, printed(expected), "")


@pytest.mark.parametrize(
    "version, settings", [(3, "- - no"), (5, "- 0 yes"), (6, "- 0 no"), (7, "cbs - no")]
)
def test_the_plain_form_prepares_each_pocl(version, settings, run_plain, tmp_path):
    tells = """
        char *getenv(const char *), *strstr(const char *, const char *), text[9999] = "";
        clGetProgramInfo((cl_program)a, CL_PROGRAM_SOURCE, sizeof text, text, NULL);
        printf("%s %s %s\\n", getenv("POCL_WORK_GROUP_METHOD") ?: "-",
               getenv("POCL_WORK_GROUP_SPECIALIZATION") ?: "-",
               strstr(text, "bcl_barrier") ? "yes" : "no");
        fflush(stdout);
        __builtin__exit(0);"""
    env = pocl_posing_as(version, tmp_path, clBuildProgram=tells)
    assert run_plain(project(b.barrier()), env=env).stdout == settings + "\n"


def test_a_plain_form_has_only_the_mends_that_it_needs(tmp_path):
    assert "driver()" not in generate_plain(project(), tmp_path)
    host = generate_plain(project(b.barrier()), tmp_path)
    assert "prepare_pocl" in host and "masked" not in host and "mad_sat" not in host


def test_a_plain_form_has_each_replaced_function(tmp_path):
    mends = (ROOT / "runtime/common/with_sound_functions.inc").read_text()
    functions = set(re.findall(r'^ +{"[^"]+", "(\w+)", ', mends, re.M))
    assert "mad_sat" in functions
    for name in [*functions, "convert_uint_sat", "convert_int4_rtn"]:
        assert mends in generate_plain(project(v.raw(f"{name}(one);")), tmp_path), name


def test_the_plain_form_masks_one_kernel_among_others_and_keeps_names_apart(run_plain, tmp_path):
    names = ["masked_source", "source_for_driver", "mends", "HASH_START", "source", "version"]
    takes = [b.takes("a", "int", 1), b.takes("one", "int")]
    doubled = b.store("a", [b.work_item()], b.element("a", b.work_item()) * 2)
    xml = b.project(
        *[b.parameter(name, 1) for name in names],
        b.array("a", "int", 4),
        b.kernel("first", takes, v.raw("a[get_global_id(0)] = mad_sat(one, 2, 1);")),
        b.kernel("second", takes, BARRIER_IN_BRANCH, doubled),
        b.launch("first", 4, n("a"), n(names[0])),
        *[b.launch("second", 4, n("a"), n(name)) for name in names[1:]],
        b.show(n("a")),
    )
    done = run_plain(xml, env=pocl_posing_as(3, tmp_path))
    assert (done.stdout, done.stderr) == ("96 96 96 96\n", "")


def edit(path, old, new):
    path.write_bytes(path.read_bytes().replace(old.encode(), new.encode(), 1))
    make(path.parent)


@pytest.mark.parametrize(
    "form, file, switch",
    [
        ("normal", "kernel.cl", ("needs kernel_pocl.cl", "")),
        ("plain", "host.cpp", ("may_skip_barrier = true", "may_skip_barrier = false")),
    ],
)
def test_an_edit_of_a_masked_kernel_is_not_passed_over(form, file, switch, tmp_path):
    program, env = built(project_of(SKIPPED_BARRIER), tmp_path, form), pocl_posing_as(3, tmp_path)
    edit(program.parent / file, "{\n", "{ \t\r\n// Only a comment.\r\n")
    assert outcome(program, env) == (0, printed(AFTER_SKIPPED_BARRIER), "")
    edit(program.parent / file, "{", "{ a[get_global_id(0)] *= -one; return;")
    status, output, error = outcome(program, env)
    assert status != 0 and output == "" and "older than your edit" in error
    assert outcome(program, own_pocl()) == (0, printed(-DATA), "")
    edit(program.parent / file, *switch)
    assert outcome(program, env) == (0, printed(-DATA), "")


def test_the_second_file_is_needed_only_while_the_kernel_says_so(tmp_path):
    program = built(project_of(SKIPPED_BARRIER), tmp_path, "normal")
    env = pocl_posing_as(3, tmp_path)
    second = program.with_name("kernel_pocl.cl")
    text = second.read_bytes()
    second.unlink()
    assert "kernel_pocl.cl is missing" in outcome(program, env)[2]
    second.write_bytes(text.replace(b"\n", b"\r\n"))
    assert outcome(program, env) == (0, printed(AFTER_SKIPPED_BARRIER), "")

    program.with_name("runtime").joinpath("old.cpp").write_text("#error of an earlier version")
    assert outcome(built(project(b.barrier()), tmp_path, "normal"), env) == (0, "7 7 7 7\n", "")


def test_an_import_leaves_out_the_line_that_asks_for_the_second_file(tmp_path):
    _, kernel = generate(project_of(SKIPPED_BARRIER), tmp_path)
    assert "kernel_pocl.cl" in kernel and "kernel_pocl.cl" not in imported(kernel)["xml"]


def test_the_plain_form_refuses_only_a_kernel_that_it_launches(run_plain, tmp_path):
    takes = [b.takes("one", "int")]
    xml = b.project(
        b.parameter("mode", 0),
        b.kernel("work", takes, v.raw("if (one) barrier(CLK_LOCAL_MEM_FENCE);")),
        b.when(b.compare(n("mode"), "==", 1), [b.launch("work", 4, 1)]),
        b.show(n("mode")),
    )
    env = pocl_posing_as(3, tmp_path)
    assert run_plain(xml, env=env).stdout == "0\n"
    assert "may give wrong results" in run_plain(xml, "--set=mode=1", env=env).stderr


@pytest.mark.parametrize(
    "text, is_refused", [("f(tile);", True), ("f(&tile[1]);", True), ("tile[0] = f(1);", False)]
)
def test_an_included_function_that_gets_local_memory_may_wait(text, is_refused, tmp_path):
    included = v.raw_definition('#include "mine.h"')
    xml = project(b.local_array("tile", "int", 4), v.raw(text), beside=[included])
    host = generate_plain(xml, tmp_path)
    assert "prepare_pocl(" in host and ('refuse_early_pocl("work")' in host) == is_refused


def test_the_plain_form_turns_rusticls_cache_off_for_a_header(run_plain, tmp_path):
    (tmp_path / "mine.h").write_text("")
    tells = 'char *getenv(const char *); puts(getenv("MESA_SHADER_CACHE_DISABLE") ?: "unset");'
    xml = project(beside=[v.raw_definition(f'#include "{tmp_path}/mine.h"')])
    env = intercepting(tmp_path, clGetPlatformIDs=tells)
    assert set(run_plain(xml, env=env).stdout.splitlines()) == {"true", "7 7 7 7"}


def two_kernels_and_a_variable():
    takes = [b.takes("a", "int", 1), b.takes("one", "int")]
    return b.project(
        v.raw_definition("global int kept;"),
        h.build_options("-cl-std=CL3.0"),
        b.array("a", "int", 4),
        b.kernel("keep", takes, v.raw("kept = 7;")),
        b.kernel("work", takes, BARRIER_IN_BRANCH, v.raw("a[get_global_id(0)] = kept;")),
        b.launch("keep", 1, n("a"), 1),
        b.launch("work", 4, n("a"), 1, group=4),
        b.show(n("a")),
    )


@pytest.mark.parametrize(
    "form, xml",
    [
        ("normal", OBSTACLES["a return"]),
        ("plain", OBSTACLES["a return"]),
        ("normal", two_kernels_and_a_variable()),
    ],
    ids=["normal", "plain", "a variable of the program"],
)
def test_what_cannot_be_masked_is_refused_up_to_pocl_6(form, xml, tmp_path):
    program = built(xml, tmp_path, form)
    assert outcome(program, own_pocl()) == (0, "7 7 7 7\n", "")
    status, output, error = outcome(program, own_pocl() | pocl_posing_as(6, tmp_path))
    assert status != 0 and output == ""
    assert re.search('PoCL.* may give wrong results for the kernel "work"', error)


def test_the_plain_form_replaces_mad_sat_on_intels_runtime(run_plain):
    source = """kernel void work(global int *a, int one)
    { int i = get_global_id(0); a[i] = mad_sat((a[i] - 4) * 46341, 46341 * one, i % 2 - 1); }"""
    exact = [(int(x) - 4) * 46341**2 + i % 2 - 1 for i, x in enumerate(DATA)]
    expected = " ".join(str(max(-(2**31), min(each, 2**31 - 1))) for each in exact)
    assert run_plain(project_of(source), env=intels_runtime()).stdout == f"a = {expected}\n"


def test_a_build_option_does_not_reach_into_a_replaced_function(run_plain):
    options = h.build_options(" ".join(f"-D{name}=3" for name in "high sum most none".split()))
    xml = project(v.raw("one = mad_sat(one, high, sum);"), beside=[options])
    assert run_plain(xml, env=intels_runtime()).stdout == "7 7 7 7\n"


@pytest.mark.parametrize("driver", [OWN_DRIVER, "NVIDIA CUDA"])
def test_the_plain_form_of_what_nvidia_gets_wrong(driver, run_plain, tmp_path):
    source = """kernel void work(global int *a, int one)
    { int i = get_global_id(0), sign; lgamma_r(a[i] - 6.5f, &sign); a[i] = sign; }"""
    expected = " ".join(str(int(math.copysign(1, math.gamma(x - 6.5)))) for x in DATA)
    done = run_plain(project_of(source), env=posing_as(driver, tmp_path)[1])
    assert (done.stdout, done.stderr) == (f"a = {expected}\n", "")


def test_the_plain_form_of_what_rusticl_gets_wrong(run_plain, tmp_path):
    env = intels_runtime() | posing_as("rusticl", tmp_path)[1]
    done = run_plain(project_of(WRONG_ON_RUSTICL), env=env)
    assert (done.stdout, done.stderr) == ("a = 42 110 0 0 4 127 -2 301\n", "")
