"""What differs most between a CPU and a GPU: ending a kernel, surviving a bad one, and taking
turns. Tune, packs and imported kernels are here at sizes that fill a GPU."""

import json
import os
from pathlib import Path

import numpy as np
import pytest

from support import blocks as b
from support.blocks import name as n
from support.classroom import CLASS_FLAGS, next_event, program, submit, wait_for_start
from support.course import solution
from support.imports import imported
from support.machine import second_driver
from support.processes import eventually, have_ended, programs_under
from support.product import ROOT, blockcl, output_of, reply_of
from support.server import serving
from support.tuning import tuned, waste

pytestmark = pytest.mark.any_device

KIND = os.environ.get("BLOCKCL_TEST_DEVICE")
RNG = np.random.default_rng(17)


def devices_by_kind(env=None):
    listed = json.loads(blockcl("devices", "--json", env=env).stdout)["devices"]
    return {device["type"]: device for device in reversed(listed)}


def test_programs_run_on_the_device_that_is_being_tested():
    kinds = devices_by_kind()
    expected = kinds[KIND] if KIND else kinds.get("gpu") or kinds["cpu"]
    reply = reply_of("run", program(1, 2))
    assert (reply["device"], reply["stdout"]) == (expected["name"], "16\n")


def spinning():
    """It prints "started" once a launch that would take hours is on its way."""
    steps = b.repeat(2_000_000_000, b.repeat(1000, b.assign("x", n("x") * 3 + 1)))
    body = [b.declare("x", b.element("a", b.work_item()), "uint"), steps]
    return b.project(
        b.array("a", "uint", 4096),
        b.kernel("spin", [b.takes("a", "uint", 1)], *body, b.store("a", [b.work_item()], n("x"))),
        b.launch("spin", 4096, n("a"), group=64),
        b.show("started"),
        b.show(b.element("a", 0)),
    )


def test_stop_ends_a_running_kernel_and_the_device_goes_on():
    with serving("--no-open", "--timeout", 200) as server:
        response = server.request("POST", "/api/run?unchecked=1", spinning())
        wait_for_start(response)
        running = programs_under(server.process.pid)
        assert running
        response.close()
        eventually(lambda: have_ended(running))
        assert server.run(program(1, 2))[-1]["stdout"] == "16\n"


@pytest.mark.parametrize("flags", [[], ["--unchecked"]])
def test_the_time_limit_ends_a_running_kernel(flags):
    reply = reply_of("run", spinning(), "--timeout", 3, *flags)
    assert (reply["status"], [item["code"] for item in reply["diagnostics"]]) == (1, ["timeout"])
    assert output_of(program(1, 2), "--timeout", 100) == "16\n"


def storing_at(distance):
    """Each of a million work-items stores `distance` elements past its own."""
    return b.project(
        b.array("a", "long", 1 << 20),
        b.array("distances", "int", 1, b.numbers(str(distance))),
        b.parallel("i", 1 << 20, b.here(b.store("a", [n("i") + b.element("distances", 0)], 7))),
        b.show(b.element("a", 5)),
    )


@pytest.mark.parametrize("distance", [1, -1, 2_000_000_000, -2_000_000_000])
def test_a_bad_index_is_reported_on_its_block(distance):
    reply = reply_of("run", storing_at(distance))
    [error] = reply["diagnostics"]
    assert (error["code"], error["block"], reply["stdout"]) == ("out-of-bounds", "here", "")


def test_a_wild_index_with_no_checks_fails_its_own_run_and_no_other():
    with serving("--no-open") as server:
        lines = server.request("POST", "/api/run?unchecked=1", storing_at(2_000_000_000))
        reply = json.loads(lines.readlines()[-1])
        assert not reply["ok"] and "index" in reply["diagnostics"][0]["message"], reply
        assert server.run(storing_at(0))[-1]["stdout"] == "7\n"


def test_tune_tries_groups_and_numbers_and_keeps_a_right_result(tmp_path):
    length = 3 << 12
    xml = b.project(
        b.parameter("rounds", tuned(20000, "2 60"), "int"),
        b.array("a", "float", length),
        b.kernel(
            "settle",
            [b.takes("a", "float", 1), b.takes("rounds", "int")],
            *waste(n("rounds")),
            b.store("a", [b.work_item()], n("x") * b.work_item()),
        ),
        b.launch("settle", length, n("a"), n("rounds")),
    )
    reply = reply_of("tune", xml, f"--out=a={tmp_path}/a.npy", "--timeout", 200)
    assert (reply["status"], reply["diagnostics"]) == (0, [])
    rounds = [choice["name"] for choice in reply["choices"]].index("rounds")
    tried = [(each["values"][rounds], each["status"]) for each in reply["candidates"]]
    assert ("2", "differs") in tried and ("2", "ok") not in tried and len(tried) > 4
    assert reply["candidates"][reply["winner"]]["values"][rounds] == "60"
    assert np.array_equal(np.load(tmp_path / "a.npy"), 2 * np.arange(length))


def test_a_packs_blocks_run_in_a_kernel(tmp_path):
    pack = b.Block("raw_pack", {"PACK": (ROOT / "tests/fixtures/pack_format_1.json").read_text()})
    fields = {"OP": "*", "SCALE": 3, "NEGATED": "TRUE"}
    combined = b.Block("combine", fields, A=n("odd"), B=b.element("a", n("i")))
    adds = b.add_to("sums", [n("i")], b.cast(combined, "int"))
    loop = b.Block("odd_numbers", {"EACH": "odd"}, LIMIT=8, DO=[adds])
    xml = b.project(
        b.array("a", "int", 1, role="input"),
        b.array("sums", "int", b.same_as("a")),
        b.parallel("i", b.size("a"), loop),
        loose=[pack],
    )
    a = RNG.integers(-1000, 1000, 1_000_003, np.int32)
    np.save(tmp_path / "a.npy", a)
    output_of(xml, f"--in=a={tmp_path}/a.npy", f"--out=sums={tmp_path}/sums.npy")
    assert np.array_equal(np.load(tmp_path / "sums.npy"), -3 * (1 + 3 + 5 + 7) * a)


GROUP_SUMS = """
#define GROUP 64
typedef struct { int low, high; } Range;
Range joined(Range a, Range b) { return (Range){min(a.low, b.low), max(a.high, b.high)}; }
kernel void spread(global const int *values, global int *spreads, global int *odd)
{
    local Range ranges[GROUP];
    int l = get_local_id(0), own = values[get_global_id(0)];
    ranges[l] = (Range){own, own};
    if (own & 1)
        atomic_inc(odd);
    for (int reach = GROUP / 2; reach > 0; reach >>= 1) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (l < reach)
            ranges[l] = joined(ranges[l], ranges[l + reach]);
    }
    if (l == 0)
        spreads[get_group_id(0)] = ranges[0].high - ranges[0].low;
}
"""


@pytest.mark.parametrize("flags", [[], ["--checked"], ["--unchecked"]])
def test_an_imported_kernel(flags, tmp_path):
    values = RNG.integers(-(10**6), 10**6, (2048, 64), np.int32)
    np.save(tmp_path / "values.npy", values.ravel())
    xml = imported(GROUP_SUMS, "--global", values.size, "--local", 64)["xml"]
    files = [f"--out={name}={tmp_path}/{name}.npy" for name in ("spreads", "odd")]
    output_of(xml, f"--in=values={tmp_path}/values.npy", *files, *flags, "--timeout=200")
    assert np.array_equal(np.load(tmp_path / "spreads.npy")[:2048], np.ptp(values, axis=1))
    assert np.load(tmp_path / "odd.npy")[0] == (values & 1).sum()


@pytest.fixture
def with_gpu(tmp_path):
    """Where there is no real one, Oclgrind's simulator calls itself a GPU."""
    if "gpu" in devices_by_kind():
        return {}
    (tmp_path / "a.icd").write_text(second_driver())
    (tmp_path / "b.icd").write_text(Path("/etc/OpenCL/vendors/pocl.icd").read_text())
    return {"OCL_ICD_VENDORS": str(tmp_path)}


def test_in_a_class_a_gpu_has_one_job_at_a_time(with_gpu):
    kinds = devices_by_kind(with_gpu)
    with serving(*CLASS_FLAGS, "--jobs", 4, "--timeout", 200, env=with_gpu) as server:
        holder = submit(server, 1)
        wait_for_start(holder)
        waiting = []
        for student in (2, 3, 4):
            waiting.append(submit(server, student, program(1, student)))
            assert next_event(waiting[-1]) == student - 1
        on_cpu = submit(server, 5, program(1, 2), f"?device={kinds['cpu']['index']}")
        assert next_event(on_cpu) == "building"
        assert json.loads(on_cpu.readlines()[-1])["device"] == kinds["cpu"]["name"]
        # A grading takes the CPU, so it waits for no GPU either.
        answer = solution("first-kernel")
        graded = server.request("POST", "/api/grade?lesson=first-kernel", str(answer)).readlines()
        assert b'"queue"' not in b"".join(graded) and json.loads(graded[-1])["passed"]
        holder.close()
        replies = [json.loads(each.readlines()[-1]) for each in waiting]
    assert [(reply["device"], reply["stdout"]) for reply in replies] == [
        (kinds["gpu"]["name"], f"{8 * student}\n") for student in (2, 3, 4)
    ]
