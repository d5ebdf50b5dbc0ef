"""A driver that is installed but not registered. Oclgrind's plays the part, by a maker's name."""

import json
import shutil

import pytest

from support import blocks as b
from support.machine import NO_COMPILER, checks, crashing_driver, doctor, second_driver, seeing
from support.machine import device_names as names
from support.product import example, reply_of
from support.server import BLOCKCL, serving
from support.values import raw

NVIDIA = "libnvidia-opencl.so.1"
ADDED = "Oclgrind Simulator"


@pytest.fixture
def env(tmp_path):
    (tmp_path / "lib").mkdir()
    shutil.copy(second_driver(), tmp_path / "lib" / NVIDIA)
    return {"LD_LIBRARY_PATH": str(tmp_path / "lib"), "XDG_CACHE_HOME": str(tmp_path / "cache")}


@pytest.mark.parametrize("flags", [[], ["--no-sandbox"]])
def test_it_runs_beside_the_registered_ones_under_the_number_that_is_listed(env, flags):
    listed = names(env)
    assert sorted(listed) == sorted([*names({}), ADDED])
    reply = reply_of("run", example("vector_add"), "--device", listed.index(ADDED), *flags, env=env)
    assert (reply["diagnostics"], reply["device"]) == ([], ADDED)
    assert "result[3]:10.00" in reply["stdout"]


def test_a_server_keeps_it_when_the_cache_is_deleted(env):
    with serving("--no-open", env=env) as server:
        assert ADDED in [item["name"] for item in server.json("GET", "/api/devices")["devices"]]
        shutil.rmtree(f"{env['XDG_CACHE_HOME']}/blockcl")
        lines = server.request(
            "POST", "/api/run?device=oclgrind", example("vector_add").read_text()
        )
        reply = json.loads(lines.read().splitlines()[-1])
    assert (reply["ok"], reply["device"]) == (True, ADDED)


@pytest.mark.parametrize(
    "path",
    [
        "/opt/rocm-6.2.0/lib/libamdocl64.so",
        "/opt/intel/oneapi/compiler/latest/lib/libintelocl.so",
        "/usr/local/lib/intel-opencl/libigdrcl.so",
        f"/usr/local/nvidia/lib64/{NVIDIA}",
    ],
)
def test_each_makers_folder_is_searched_even_without_a_home(tmp_path, path):
    mounts = ["--tmpfs", "/opt", "--tmpfs", "/usr/local", "--ro-bind", second_driver(), path]
    homeless = {"HOME": "/proc/none", "XDG_CACHE_HOME": ""}
    listed = names(homeless, seeing(*mounts, "--tmpfs", "/tmp", "--ro-bind", BLOCKCL, BLOCKCL))
    assert sorted(listed) == sorted([*names({}), ADDED])


def test_the_users_own_choice_stands(env):
    env["OCL_ICD_VENDORS"] = "/etc/OpenCL/vendors"
    assert ADDED not in names(env)
    assert checks(doctor(env={**env, **NO_COMPILER}), "driver")[-1]["command"] == (
        "unset OCL_ICD_VENDORS"
    )


def test_the_doctors_command_registers_it_for_other_programs(env, tmp_path):
    note = checks(doctor(env={**env, **NO_COMPILER}), "driver")[-1]
    assert note["status"] == "note" and "installed but not registered" in note["message"]
    # With the variable set, blockcl adds nothing, and sees what any program would.
    shell = ["sh", "-c", note["command"] + ' && test "$OCL_ICD_VENDORS" && exec "$@"', "sh"]
    assert sorted(names({**env, "HOME": str(tmp_path)}, shell)) == sorted(names(env))


def test_one_that_crashes_is_left_out_until_it_is_replaced(env, tmp_path):
    crashing_driver(tmp_path / "lib" / NVIDIA)
    assert names(env) == names(env) == names({})
    shutil.copy(second_driver(), tmp_path / "lib" / NVIDIA)
    assert ADDED in names(env)


@pytest.mark.parametrize("flags", [[], ["--no-sandbox"]])
def test_the_folder_of_drivers_ends_with_a_slash_for_cudas_loader(env, flags):
    shows = raw('std::printf("%s", getenv("OCL_ICD_VENDORS"));')
    assert reply_of("run", b.project(shows), *flags, env=env)["stdout"].endswith("/")
