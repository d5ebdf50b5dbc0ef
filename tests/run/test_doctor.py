"""Each fault is really caused, and the doctor must name it and its mend."""

import json
import os
import shutil

import pytest

from support.machine import NO_COMPILER, checks, crashing_driver, doctor, mend, seeing, system
from support.product import CLANG, blockcl, execute, script
from support.server import BLOCKCL, serving

NO_TOOLS = {"PATH": "/nonexistent", "CXX": "", "BLOCKCL_CLANG": ""}
VENDORS = "/etc/OpenCL/vendors"


def offering(folder, *packages):
    """A PATH on which apt-cache knows only these."""
    (folder / "apt").mkdir()
    known = f"case $2 in {'|'.join(packages)}) echo '  Candidate: 1.0';; esac"
    script(folder / "apt/apt-cache", known)
    return {"PATH": f"{folder}/apt"}


@pytest.fixture
def debian(tmp_path):
    return system(tmp_path, "ID=debian\n")


def test_a_sound_machine():
    done = blockcl("doctor", env={"OCL_ICD_VENDORS": "pocl.icd"})
    lines = [line for line in done.stdout.splitlines() if line.startswith("ok ")]
    names = "compiler headers loader driver device checker sandbox clang".split()
    assert (done.returncode, [line.split()[1] for line in lines]) == (0, names), done.stdout
    assert "ran a small kernel correctly" in lines[4] and done.stderr == ""


@pytest.mark.parametrize(
    "release, command",
    [
        ('NAME="Debian"\nID=debian\n', "apt-get install g++"),
        ('ID=linuxmint\nID_LIKE="ubuntu debian"\n', "apt-get install g++"),
        ('VERSION_ID=9\nID="rocky"\nID_LIKE="rhel centos fedora"', "dnf install gcc-c++"),
        ("ID=arch\n", "pacman -S gcc"),
        ("ID=archaic\n", None),
    ],
)
def test_the_command_suits_the_system(tmp_path, release, command):
    reply = doctor(env=NO_TOOLS, prefix=seeing(*system(tmp_path, release)))
    assert mend(reply, "compiler") == ("error", command)


def test_missing_tools(debian):
    as_user = seeing(*debian, "--unshare-user", "--uid", 1000)
    done = execute([*as_user, BLOCKCL, "doctor"], env=NO_TOOLS)
    commands = [line.split("$ ")[1] for line in done.stdout.splitlines() if "  $ " in line]
    for package in ["g++", "bubblewrap", "clang"]:
        assert f"sudo apt-get install {package}" in commands
    assert done.returncode == 3 and "was not tried" in done.stdout


def test_a_variable_that_leads_nowhere(tmp_path):
    reply = doctor(env={**NO_COMPILER, "BLOCKCL_CLANG": "/no", "OCL_ICD_VENDORS": str(tmp_path)})
    assert mend(reply, "compiler") == ("error", "unset CXX")
    assert mend(reply, "clang") == ("warning", "unset BLOCKCL_CLANG")
    assert mend(reply, "device") == ("error", "unset OCL_ICD_VENDORS")
    assert [item["code"] for item in reply["diagnostics"]] == [
        *["no-compiler", "no-device", "no-clang"]
    ]


def test_tools_that_are_there_and_fail(tmp_path, debian):
    for name in ["g++", CLANG]:
        script(tmp_path / name, f"echo {name} is damaged >&2; exit 1")
    script(tmp_path / "bwrap", "echo 'bwrap: Unknown option --size' >&2; exit 1")
    reply = doctor(env={**NO_TOOLS, "PATH": str(tmp_path), "CXXFLAGS": ""}, prefix=seeing(*debian))
    assert mend(reply, "compiler") == ("error", "apt-get install --reinstall g++")
    assert checks(reply, "compiler")[0]["detail"] == "g++ is damaged"
    assert mend(reply, "clang") == ("warning", "apt-get install --reinstall clang")
    assert "older than 0.7" in checks(reply, "sandbox")[0]["message"]


def test_no_headers_and_a_device_that_miscounts(debian):
    env = {
        "OCL_ICD_VENDORS": "pocl.icd",
        "POCL_EXTRA_BUILD_FLAGS": "-Dif(x)=if(get_local_id(0)!=5&&(x))",
    }
    prefix = seeing(*debian, "--tmpfs", "/usr/include/CL")
    reply = doctor(env=env, prefix=prefix)
    assert mend(reply, "headers") == (
        "warning",
        "apt-get install opencl-c-headers ocl-icd-opencl-dev",
    )
    assert mend(reply, "device") == ("error", "apt-get install --reinstall pocl-opencl-icd")
    assert checks(reply, "device")[0]["detail"].startswith("Element 5 is 0, and should be ")
    assert checks(reply, "checker") == []


def test_no_loader(debian):
    [sound] = checks(doctor(env=NO_TOOLS), "loader")
    library = os.path.realpath(sound["message"].split("“")[1].split("”")[0])
    reply = doctor(prefix=seeing(*debian, "--ro-bind", "/dev/null", library))
    assert mend(reply, "loader") == ("error", "apt-get install ocl-icd-libopencl1")
    assert checks(reply, "driver") == checks(reply, "device") == []


def test_no_driver(debian):
    reply = doctor(env=NO_COMPILER, prefix=seeing(*debian, "--tmpfs", VENDORS))
    assert mend(reply, "device") == ("error", "apt-get install pocl-opencl-icd")


def test_the_commands_for_broken_drivers_mend_them(tmp_path):
    folder = tmp_path / "vendors"
    folder.mkdir()
    shutil.copy(f"{VENDORS}/pocl.icd", folder)
    (folder / "empty.icd").write_text("")
    (folder / "it's $(gone).icd").write_text("libgone.so\n")
    (folder / "crash.icd").write_text(f"{crashing_driver(tmp_path / 'crash.so')}\n")
    prefix = seeing("--bind", folder, VENDORS)
    reply = doctor(env=NO_COMPILER, prefix=prefix)
    drivers = checks(reply, "driver")
    assert [check["status"] for check in drivers] == ["error", "warning", "warning", "ok"]
    assert "libgone.so: cannot open" in drivers[2]["detail"]
    assert mend(reply, "device")[0] == "error"
    for check in drivers[:3]:
        assert execute([*prefix, "sh", "-c", check["command"].replace("sudo ", "")]).returncode == 0
    reply = doctor(env=NO_COMPILER, prefix=prefix)
    assert (mend(reply, "driver"), mend(reply, "device")) == (("ok", None), ("note", None))


def test_no_user_namespaces():
    # The limit is that of this command's own namespace.
    deny = 'echo 0 > /proc/sys/user/max_user_namespaces && exec "$@"'
    reply = doctor(env=NO_COMPILER, prefix=["unshare", "-Ur", "sh", "-c", deny, "sh"])
    status, command = mend(reply, "sandbox")
    assert status == "error" and command.startswith("echo user.max_user_namespaces=15000 | tee")
    assert "bwrap: " in checks(reply, "sandbox")[0]["detail"]


def test_apparmor_is_told_of_bubblewrap_alone(tmp_path):
    bwrap = script(tmp_path / "bwrap", "echo 'bwrap: setting up uid map: denied' >&2; exit 1")
    (tmp_path / "on").write_text("1\n")
    setting = "/proc/sys/kernel/apparmor_restrict_unprivileged_userns"
    prefix = seeing("--tmpfs", "/proc/sys/kernel", "--ro-bind", tmp_path / "on", setting)
    command = mend(doctor(env={"PATH": str(tmp_path)}, prefix=prefix), "sandbox")[1]
    assert f'profile blockcl-bwrap "{bwrap}" flags=(unconfined) {{ userns, }}' in command


def cards(folder, *kinds):
    for index, (vendor, kind) in enumerate(kinds):
        (folder / f"pci/{index}").mkdir(parents=True)
        (folder / f"pci/{index}/vendor").write_text(f"{vendor}\n")
        (folder / f"pci/{index}/class").write_text(f"{kind}\n")
    return ["--tmpfs", "/sys/bus", "--ro-bind", folder / "pci", "/sys/bus/pci/devices"]


@pytest.mark.parametrize("offered", ["clang-15", "clang"])
def test_the_clang_that_it_names_is_offered_and_new_enough(tmp_path, debian, offered):
    env = {**NO_TOOLS, **offering(tmp_path, offered, "clang")}
    reply = doctor(env=env, prefix=seeing(*debian))
    assert mend(reply, "clang") == ("warning", f"apt-get install {offered}")
    script(tmp_path / "apt/clang", "echo \"unknown argument: '-fdirectives-only'\" >&2; exit 1")
    reply = doctor(env=env, prefix=seeing(*debian))
    assert mend(reply, "clang") == ("warning", f"apt-get install {offered}")


def test_rusticl_is_turned_on_for_the_card_or_else_the_cpu(tmp_path, debian):
    env = {**NO_COMPILER, **offering(tmp_path, "mesa-opencl-icd"), "RUSTICL_ENABLE": ""}
    (tmp_path / "vendors").mkdir()
    mounts = [*debian, "--bind", tmp_path / "vendors", VENDORS, "--dev", "/dev"]
    with_card = seeing(*mounts, *cards(tmp_path, ("0x8086", "0x030000")))
    command = "apt-get install mesa-opencl-icd && export RUSTICL_ENABLE=iris"
    assert mend(doctor(env=env, prefix=with_card), "gpu") == ("warning", command)

    library = tmp_path / "libRusticlOpenCL.so.1"  # one that has no device
    assert execute(["gcc", "-shared", "-xc", "-", "-o", library], "int none;").returncode == 0
    (tmp_path / "vendors/rusticl.icd").write_text(f"{library}\n")
    reply = doctor(env=env, prefix=with_card)
    assert mend(reply, "gpu")[1] == mend(reply, "driver")[1] == "export RUSTICL_ENABLE=iris"
    reply = doctor(env=env, prefix=seeing(*mounts, "--tmpfs", "/sys/bus"))
    assert mend(reply, "driver") == ("note", "export RUSTICL_ENABLE=llvmpipe")


def test_a_gpu_without_a_driver_or_without_leave_to_open_it(tmp_path, debian):
    bridge, display = "0x060000", "0x030000"
    mounts = [*debian, *cards(tmp_path, ("0x1002", bridge), ("0x8086", display)), "--dev", "/dev"]
    env = {**NO_COMPILER, **offering(tmp_path, "intel-opencl-icd", "mesa-opencl-icd")}
    reply = doctor(env=env, prefix=seeing(*mounts))
    assert mend(reply, "gpu") == ("warning", "apt-get install intel-opencl-icd")
    mounts += ["--ro-bind", tmp_path / "os-release", "/dev/dri/renderD128"]
    command = mend(doctor(env=NO_COMPILER, prefix=seeing(*mounts)), "gpu")[1]
    assert command == 'usermod -aG "$(stat -c %G /dev/dri/renderD128)" "$USER"'


@pytest.fixture
def without_compilers(tmp_path):
    (tmp_path / "bwrap").symlink_to(shutil.which("bwrap"))
    return {"PATH": str(tmp_path), "CXX": "", "OCL_ICD_VENDORS": VENDORS}


def test_the_quick_route_finds_what_is_missing_in_the_pages_language(without_compilers):
    with serving("--no-open", env=without_compilers) as server:
        reply = json.load(server.request("GET", "/api/doctor?quick=1", Accept_Language="ru"))
        assert server.request("GET", "/api/doctor", Authorization=None).status == 401
    assert [item["code"] for item in reply["diagnostics"]] == ["no-compiler", "no-clang"]
    assert checks(reply, "compiler")[0]["message"].startswith("Нет компилятора")


def test_a_student_learns_of_errors_but_not_of_the_machine(without_compilers):
    with serving("--public-url", "http://127.0.0.1/", env=without_compilers) as server:
        reply = json.load(server.request("GET", "/api/doctor", Host="127.0.0.1"))
    assert mend(reply, "compiler") == ("error", None) and len(reply["checks"]) == 1
    assert "/" not in json.dumps(reply)
