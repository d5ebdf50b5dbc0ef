"""What runtime/opencl/drivers.cpp makes up for. The programs are right on every driver."""

import numpy as np
import pytest

from support import blocks as b
from support import host as h
from support.blocks import name as n
from support.exported import make
from support.imports import imported
from support.interception import intercepting
from support.launches import Array, Launch, with_host
from support.machine import prefix_of
from support.product import ROOT, execute, generate, reply_of

GROUP, ITEMS = 4, 8
DATA = np.arange(1, ITEMS + 1, dtype="i4")
ROWS = DATA.reshape(-1, GROUP)

SKIPPED_BARRIER = """
kernel void work(global int *a, int one)
{
    local int shared[1];
    int l = get_local_id(0), i = get_global_id(0);
    int own = a[i];
    if (i >= 8 * one)
        return;
    if (l / 4 < one) {
        if (l == 1)
            shared[0] = own;
        barrier(CLK_LOCAL_MEM_FENCE);
        own = own * 31 + shared[0];
        barrier(CLK_LOCAL_MEM_FENCE);
        if (l == 0)
            shared[0] = own + 1;
    }
    if (l % 2 == 0) {
        a[i] = own + 1000;
        return;
    }
    a[i] = own;
}
"""
AFTER_SKIPPED_BARRIER = ROWS * 31 + ROWS[:, 1:2] + [1000, 0, 1000, 0]

ARRAY_ACROSS_BARRIER = """
int mixed(local int *tile, int own, int one)
{
    int kept[2];
    kept[one] = own;
    kept[1 - one] = 3 * own;
    tile[get_local_id(0)] = own;
    barrier(CLK_LOCAL_MEM_FENCE);
    return kept[own % 2] + tile[3 - get_local_id(0)];
}
kernel void work(global int *a, int one)
{
    local int tile[4];
    int i = get_global_id(0);
    int4 wide = mixed(tile, i + 1, one) * (int4)(1, 2, 3, 4) + a[i];
    barrier(CLK_LOCAL_MEM_FENCE);
    tile[get_local_id(0)] = wide.x;
    barrier(CLK_LOCAL_MEM_FENCE);
    wide = wide * tile[0] + wide.wzyx * tile[1];
    a[i] = wide.x + 7 * wide.y + 11 * wide.z + 13 * wide.w;
}
"""
WIDE = (ROWS * [1, 3, 1, 3] + ROWS[:, ::-1])[..., None] * [1, 2, 3, 4] + ROWS[..., None]
AFTER_ARRAY = (WIDE * WIDE[:, :1, :1] + WIDE[..., ::-1] * WIDE[:, 1:2, :1]) @ [1, 7, 11, 13]

KERNELS = {
    "a barrier that a branch can skip": (SKIPPED_BARRIER, AFTER_SKIPPED_BARRIER),
    "a private array across a barrier": (ARRAY_ACROSS_BARRIER, AFTER_ARRAY),
}


def project_of(source):
    launch = Launch("work", [ITEMS], [GROUP], [Array("a", "int", ITEMS, 4, DATA), np.int32(1)])
    return with_host(imported(source)["xml"], [launch])


def printed(numbers):
    return f"a = {' '.join(map(str, numbers.flat))}\n"


def own_pocl():
    return {"OCL_ICD_VENDORS": str(prefix_of("pocl-cpu") / "etc/OpenCL/vendors")}


@pytest.mark.any_device
@pytest.mark.parametrize("command", ["run", "run --unchecked", "trace --speed"])
@pytest.mark.parametrize("name", KERNELS)
def test_a_kernel_that_pocl_gets_wrong(name, command):
    source, expected = KERNELS[name]
    command, *flags = command.split()
    assert reply_of(command, project_of(source), *flags)["stdout"] == printed(expected)


@pytest.mark.parametrize("flags", [[], ["--unchecked"]])
@pytest.mark.parametrize("name", KERNELS)
def test_the_same_on_pocl_7_in_a_prefix_of_its_own(name, flags):
    source, expected = KERNELS[name]
    reply = reply_of("run", project_of(source), *flags, env=own_pocl())
    assert (reply["status"], reply["stdout"]) == (0, printed(expected)), reply


@pytest.mark.toolchain
def test_an_export_is_right_too_and_follows_an_edit_of_its_kernel(tmp_path):
    _, kernel = generate(project_of(SKIPPED_BARRIER), tmp_path)
    make(tmp_path)
    assert execute([tmp_path / "program"]).stdout == printed(AFTER_SKIPPED_BARRIER)
    head = kernel[: kernel.index("{")]
    (tmp_path / "kernel.cl").write_text(head + "{ a[get_global_id(0)] *= -one; }")
    assert execute([tmp_path / "program"]).stdout == printed(-DATA)


@pytest.mark.any_device
def test_a_load_that_its_test_forbids_is_not_made(tmp_path):
    """Intel's runtime read before the array, which crashes only where no other memory lies."""
    solution = ROOT / "lessons/convolution/solution.xml"
    for length in range(130000, 130006):
        a = np.arange(length) % 3 * 4
        flags = [f"--set=n={length}", f"--out=b={tmp_path}/b.npy", "--unchecked"]
        assert reply_of("run", solution, *flags)["diagnostics"] == []
        assert np.array_equal(np.load(tmp_path / "b.npy"), np.convolve(a, [1, 2, 1], "same") / 4)


def test_a_driver_that_knows_of_no_local_memory(tmp_path):
    says_zero = "if ((int)c == CL_KERNEL_LOCAL_MEM_SIZE) *(cl_ulong *)e = 0;"
    xml = b.project(
        b.array("a", "int", 1),
        b.kernel(
            "k",
            [b.takes("a", "int", 1)],
            *(b.local_array("rows", "int", b.shape(2000, 1000)), b.local_array("more", "char", 24)),
            *(b.store("rows", [0, b.element("a", 0)], 1), b.store("more", [0], 1), b.barrier()),
            b.store("a", [0], b.element("rows", 0, 0) + b.element("more", 0)),
        ),
        b.show(h.kernel_limit("k", "LOCAL_MEM_SIZE")),
        b.here(b.launch("k", 1, n("a"))),
    )
    env = intercepting(tmp_path, clGetKernelWorkGroupInfo=says_zero)
    reply = reply_of("run", xml, "--no-sandbox", env=env)
    [error] = reply["diagnostics"]
    assert (error["code"], error["block"]) == ("out-of-memory", "here")
    assert reply["stdout"] == "8000024\n"
    assert "needs 8000024 bytes of local memory" in error["message"]
