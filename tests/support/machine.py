"""Gives blockcl a machine with something missing, broken or added."""

import glob
import json
import os
import shutil
from pathlib import Path

import pytest

from support.product import execute
from support.server import BLOCKCL

BWRAP = shutil.which("bwrap")
# With no compiler the doctor runs no kernel, and is quick.
NO_COMPILER = {"CXX": "/nonexistent"}


def seeing(*mounts):
    """A command's start that changes its view of the files, by bubblewrap's arguments."""
    return [BWRAP, "--dev-bind", "/", "/", *map(str, mounts), "--"]


def doctor(*flags, env=None, prefix=()):
    done = execute([*prefix, BLOCKCL, "doctor", "--json", *flags], env=env)
    assert done.returncode in (0, 3), done.stderr
    reply = json.loads(done.stdout)
    assert reply["ok"] == (done.returncode == 0)
    return reply


def device_names(env, prefix=()):
    done = execute([*prefix, BLOCKCL, "devices", "--json"], env=env)
    return [device["name"] for device in json.loads(done.stdout)["devices"]]


def checks(reply, name):
    return [check for check in reply["checks"] if check["name"] == name]


def mend(reply, name):
    """The status of the one check of that name, and its command without sudo."""
    [check] = checks(reply, name)
    return check["status"], check["command"] and check["command"].replace("sudo ", "")


def system(folder, release):
    (folder / "os-release").write_text(release)
    return ["--ro-bind", folder / "os-release", "/usr/lib/os-release"]


def second_driver():
    """Oclgrind's, which is a real driver that nothing registers."""
    found = glob.glob("/usr/lib/*/liboclgrind-rt-icd.so")
    return found[0] if found else pytest.skip("Oclgrind is not installed")


def prefix_of(package):
    """The folder in which scripts/test has installed it from conda-forge."""
    prefix = Path(os.environ.get("BLOCKCL_TEST_PREFIXES", Path.home() / ".cache/blockcl-tests"))
    if not (prefix / package / ".complete").exists():
        pytest.skip(f"conda-forge's {package} is not installed")
    return prefix / package


def crashing_driver(path):
    source = "#include <signal.h>\n__attribute__((constructor)) void f(void) { raise(SIGSEGV); }"
    assert execute(["gcc", "-shared", "-fPIC", "-xc", "-", "-o", path], source).returncode == 0
    return path
