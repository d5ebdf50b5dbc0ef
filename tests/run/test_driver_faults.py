"""The faults of drivers that docs/drivers.md lists. The programs are right on every driver."""

import itertools
import math

import numpy as np
import pytest

from support import blocks as b
from support import host as h
from support.blocks import name as n
from support.builtins import DTYPES, TYPED, wrap
from support.imports import imported
from support.interception import intercepting
from support.launches import Array, Launch, with_host
from support.machine import prefix_of
from support.product import ROOT, reply_of

SYSTEMS_POCL = {"OCL_ICD_VENDORS": "pocl.icd"}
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

IN_A_CHOICE = """
int mixed(local int *shared, int own, int l)
{
    if (l == 1)
        shared[0] = own;
    barrier(CLK_LOCAL_MEM_FENCE);
    own = own * 31 + shared[0];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (l == 0)
        shared[0] = own + 1;
    return own;
}
kernel void work(global int *a, int one)
{
    local int shared[1];
    int l = get_local_id(0), i = get_global_id(0);
    int own = one > 0 ? mixed(shared, a[i], l) : 0;
    if (l % 2 == 0) {
        a[i] = own + 1000;
        return;
    }
    a[i] = own;
}
"""

UNROLLED = """
kernel void work(global int *a, int one)
{
    local int rows[4][4];
    int l = get_local_id(0), i = get_global_id(0), kept[4];
    for (int k = 0; k < 4; k++)
        rows[l][k] = a[i] * 100 + k;
    barrier(CLK_LOCAL_MEM_FENCE);
    #pragma unroll
    for (int k = 0; k < 4; k++)
        kept[k] = rows[l][k];
    barrier(CLK_LOCAL_MEM_FENCE);
    #pragma unroll
    for (int k = 0; k < 4; k++)
        rows[(l + one) % 4][k] = kept[k];
    barrier(CLK_LOCAL_MEM_FENCE);
    a[i] = rows[l][one];
}
"""

KERNELS = {
    "a barrier in one side of a choice": (IN_A_CHOICE, AFTER_SKIPPED_BARRIER),
    "unrolled loops around barriers": (UNROLLED, np.roll(ROWS, 1, axis=1) * 100 + 1),
    "a barrier that a branch can skip": (SKIPPED_BARRIER, AFTER_SKIPPED_BARRIER),
    "a private array across a barrier": (ARRAY_ACROSS_BARRIER, AFTER_ARRAY),
}


def project_of(source):
    launch = Launch("work", [ITEMS], [GROUP], [Array("a", "int", ITEMS, 4, DATA), np.int32(1)])
    return with_host(imported(source)["xml"], [launch])


def printed(numbers):
    return f"a = {' '.join(map(str, numbers.flat))}\n"


def intels_runtime():
    prefix = prefix_of("intel-opencl-rt")
    vendors = prefix / "etc/OpenCL/vendors"
    return {"LD_LIBRARY_PATH": str(prefix / "lib"), "OCL_ICD_VENDORS": str(vendors)}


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


@pytest.mark.any_device
def test_a_load_that_its_test_forbids_is_not_made(tmp_path):
    """Intel's runtime read before the array, which crashes only where no other memory lies."""
    solution = ROOT / "lessons/convolution/solution.xml"
    for length in range(130000, 130006):
        a = np.arange(length) % 3 * 4
        flags = [f"--set=n={length}", f"--out=b={tmp_path}/b.npy", "--unchecked"]
        assert reply_of("run", solution, *flags)["diagnostics"] == []
        assert np.array_equal(np.load(tmp_path / "b.npy"), np.convolve(a, [1, 2, 1], "same") / 4)


def posing_as(platform, folder):
    """The flags and variables of a run whose driver has this name, and so gets its mends."""
    if platform == "its own":
        return [], {}
    renames = f'if ((int)b == CL_PLATFORM_NAME && d) snprintf((char *)d, c, "{platform}");'
    return ["--no-sandbox"], intercepting(folder, clGetPlatformInfo=renames)


WRONG_ON_NVIDIA = """
kernel void work(global double *reals, global int *signs)
{
    int i = get_global_id(0);
    global double *r = reals + 4 * i;
    int sign;
    int2 both;
    r[1] = smoothstep(-3.0, 4.0, r[0]);
    r[2] = smoothstep((double2)(-3.0), (double2)(4.0), (double2)(r[0])).y;
    r[3] = lgamma_r(r[0], &sign);
    lgamma_r((float2)((float)r[0]), &both);
    signs[i] = sign + 2 * both.y;
}
"""
OWN_DRIVER = pytest.param("its own", marks=pytest.mark.any_device)


@pytest.mark.parametrize("driver", [OWN_DRIVER, "NVIDIA CUDA"])
def test_real_functions_that_nvidia_gets_wrong(driver, tmp_path):
    x = np.linspace(-4.93, 5.01, 729)
    np.save(tmp_path / "reals.npy", np.repeat(x, 4))
    flags = [f"--in=reals={tmp_path}/reals.npy"]
    flags += [f"--out={name}={tmp_path}/{name}.npy" for name in ("reals", "signs")]
    more, env = posing_as(driver, tmp_path)
    xml = imported(WRONG_ON_NVIDIA, "--global", len(x))["xml"]
    reply = reply_of("run", xml, *flags, *more, env=env)
    assert (reply["diagnostics"], reply["build_log"]["kernel"]) == ([], "")

    reals, t = np.load(tmp_path / "reals.npy").reshape(-1, 4), np.clip((x + 3) / 7, 0, 1)
    for column in (1, 2):
        np.testing.assert_allclose(reals[:, column], t * t * (3 - 2 * t), atol=1e-14)
    np.testing.assert_allclose(reals[:, 3], [math.lgamma(each) for each in x], atol=1e-12)
    signs = [3 * math.copysign(1, math.gamma(each)) for each in x]
    assert np.load(tmp_path / "signs.npy").tolist() == signs


AT_THE_LIMITS = dict(mad_sat=3, mad_hi=3, add_sat=2, sub_sat=2, mul_hi=2, hadd=2, rhadd=2, rotate=2)
WHOLE_TYPES = [kind for kind in DTYPES if kind not in ("float", "double")]


def edges_of(kind):
    low, high = int(np.iinfo(DTYPES[kind]).min), int(np.iinfo(DTYPES[kind]).max)
    root = math.isqrt(high)
    values = [0, 1, -1, 3, low, high, high - 1, high // 2 + 1, root, root + 1, -root - 1]
    return sorted({wrap(value, kind) for value in values})


def kernel_at_the_limits(kind):
    """Each function gives two results for a triple: that of numbers, and a lane of a vector's."""
    calls = []
    for name, count in AT_THE_LIMITS.items():
        operands = [f"triples[3 * i + {k}]" for k in range(count)]
        calls.append(f"{name}({', '.join(operands)})")
        calls.append(f"{name}({', '.join(f'({kind}4)({each})' for each in operands)}).y")
    stores = [f"results[{len(calls)} * i + {k}] = {call};" for k, call in enumerate(calls)]
    head = f"kernel void work(global {kind} *triples, global {kind} *results)"
    return "\n".join([head, "{", "int i = get_global_id(0);", *stores, "}"])


@pytest.mark.parametrize("driver", [OWN_DRIVER, "Intel(R) OpenCL", "NVIDIA CUDA"])
@pytest.mark.parametrize("kind", WHOLE_TYPES)
def test_whole_functions_at_their_limits(kind, driver, tmp_path):
    triples = list(itertools.product(edges_of(kind), repeat=3))
    expected = [
        [TYPED[name](kind, *triple[:count]) for name, count in AT_THE_LIMITS.items() for _ in "nv"]
        for triple in triples
    ]
    np.save(tmp_path / "triples.npy", np.array(triples, DTYPES[kind]).ravel())
    np.save(tmp_path / "results.npy", np.zeros(len(triples) * len(expected[0]), DTYPES[kind]))
    flags = [f"--in={name}={tmp_path}/{name}.npy" for name in ("triples", "results")]
    more, env = posing_as(driver, tmp_path)
    xml = imported(kernel_at_the_limits(kind), "--global", len(triples))["xml"]
    reply = reply_of("run", xml, *flags, f"--out=results={tmp_path}/got.npy", *more, env=env)
    assert (reply["diagnostics"], reply["build_log"]["kernel"]) == ([], "")
    assert np.load(tmp_path / "got.npy").reshape(len(triples), -1).tolist() == expected


WRONG_ON_RUSTICL = """
int corners(int *square) { return square[0] + square[3]; }
kernel void work(global int *a, int one)
{
    int square[2][2], cube[2][2][3];
    for (int i = 0; i < 12; i++)
        cube[i / 6][i / 3 % 2][i % 3] = 10 * i * one;
    square[0][0] = square[0][1] = square[1][0] = one;
    square[1][1] = 41;
    int *inside = &cube[one][one - 1][2];
    float4 x = (float4)(-1.5f, 2.5f, 3.5f, 300.7f);
    int own[] = {corners(&square[0][0]), inside[3], convert_uchar4_sat_rte(x).x,
                 convert_uint_sat(x.x), convert_uchar4_sat_rte(x).z,
                 convert_char_sat_rtp(300 * one), convert_int_sat(NAN) + convert_int_rtn(x.x),
                 convert_ushort_sat_rtp(x.w)};
    a[get_global_id(0)] = own[get_global_id(0)];
}
"""


@pytest.mark.parametrize("driver", [OWN_DRIVER, "rusticl"])
def test_what_rusticl_gets_wrong(driver, tmp_path):
    flags, env = posing_as(driver, tmp_path)
    if driver == "rusticl":  # PoCL cannot pose as that, since its conversions are macros
        env.update(intels_runtime())
    reply = reply_of("run", project_of(WRONG_ON_RUSTICL), "--unchecked", *flags, env=env)
    assert reply["stdout"] == "a = 42 110 0 0 4 127 -2 301\n", reply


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
