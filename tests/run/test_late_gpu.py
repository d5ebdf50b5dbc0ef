"""A GPU whose device nodes appear late. Oclgrind's driver and plain files play the parts."""

import json
import shutil

import pytest

from support.classroom import CLASS_FLAGS
from support.machine import second_driver, seeing
from support.product import example, execute
from support.raw_host import native
from support.server import BLOCKCL, serving

# Like NVIDIA's, it has no platform without its nodes, and makes the second if it has the first.
DRIVER = """
#include <dlfcn.h>
#include <fcntl.h>
#include <unistd.h>
void *clGetExtensionFunctionAddress(const char *name)
{
    if (access("/dev/nvidiactl", F_OK) == 0)
        close(open("/dev/nvidia-uvm", O_CREAT, 0666));
    if (access("/dev/nvidia-uvm", F_OK) != 0)
        return 0;
    void *(*real)(const char *) = dlsym(dlopen(REAL, RTLD_NOW), "clGetExtensionFunctionAddress");
    return real(name);
}
"""
GPU = "Oclgrind Simulator"


@pytest.fixture
def machine(tmp_path):
    """A command's start, with `tmp_path`/dev for /dev."""
    (tmp_path / "dev").mkdir()
    mounts = ["--dev-bind", tmp_path / "dev", "/dev", "--die-with-parent"]
    for name in ["null", "zero", "full", "random", "urandom", "tty"]:
        mounts += ["--dev-bind", f"/dev/{name}", f"/dev/{name}"]
    return seeing(*mounts)


@pytest.fixture(params=["registered", "not registered"])
def env(request, tmp_path):
    library = tmp_path / "lib/libnvidia-opencl.so.1"
    library.parent.mkdir()
    flags = ["-shared", "-fPIC", f'-DREAL="{second_driver()}"', "-xc", "-", "-o", library]
    assert execute(["gcc", *flags], DRIVER).returncode == 0
    env = {"LD_LIBRARY_PATH": str(library.parent), "XDG_CACHE_HOME": str(tmp_path / "cache")}
    if request.param == "registered":
        env["OCL_ICD_VENDORS"] = str(shutil.copytree("/etc/OpenCL/vendors", tmp_path / "vendors"))
        (tmp_path / "vendors/nvidia.icd").write_text(f"{library}\n")
    return env


def test_a_job_gets_the_nodes_that_are_there_when_it_starts(machine, tmp_path):
    looks = native('printf("%d", access("/dev/dri/renderD128", F_OK) == 0);')
    with serving("--no-open", program=[*machine, BLOCKCL], exit_status=-15) as server:
        assert server.run(looks)[-1]["stdout"] == "0"
        (tmp_path / "dev/dri").mkdir()
        (tmp_path / "dev/dri/renderD128").touch()
        assert server.run(looks)[-1]["stdout"] == "1"


@pytest.mark.parametrize("flags", [["--no-open"], CLASS_FLAGS], ids=["alone", "class"])
def test_a_server_that_started_without_the_gpu_runs_on_it(machine, env, flags, tmp_path):
    xml = example("vector_add").read_text()
    with serving(*flags, env=env, program=[*machine, BLOCKCL], exit_status=-15) as server:
        before = server.run(xml)[-1]
        (tmp_path / "dev/nvidiactl").touch()
        after = server.run(xml)[-1]
    assert before["ok"] and before["device"] != GPU
    assert (after["device"], after["stdout"]) == (GPU, before["stdout"])


def test_the_first_run_after_a_boot_finds_it(machine, env, tmp_path):
    (tmp_path / "dev/nvidiactl").touch()
    done = execute([*machine, BLOCKCL, "run", example("vector_add"), "--json"], env=env)
    assert json.loads(done.stdout)["device"] == GPU
