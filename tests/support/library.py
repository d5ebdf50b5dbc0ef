"""Builds libraries, and calls them from another process and another folder."""

import fcntl
import os
import shutil
import sys
import textwrap

from support.product import execute, reply_of

QUICK_FLAGS = "CXXFLAGS=-O0 -Wall -Wextra -Wno-psabi -Werror"


def generate_library(source, folder, name, *flags):
    reply = reply_of("generate", source, "--library", name, "-o", folder, *flags)
    assert reply["status"] == 0, reply


def make(folder, *arguments):
    done = execute(["make", "-s", "-C", folder, *arguments])
    assert (done.returncode, done.stderr) == (0, ""), done.stderr


class Libraries:
    """The runtime takes long to compile, so all the libraries of a session share its object."""

    def __init__(self, tmp_path_factory, folder):
        base = tmp_path_factory.getbasetemp()
        self.shared = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
        self.folder = folder
        self.built = []

    def build(self, name, source, *flags):
        folder = self.folder / f"{name} sources"
        generate_library(source, folder, name, *flags)
        runtime = self.shared / "library-runtime.o"
        with open(runtime.with_suffix(".lock"), "w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not runtime.exists():
                make(folder, QUICK_FLAGS, "runtime.o")
                shutil.copy(folder / "runtime.o", runtime)
        shutil.copy(runtime, folder / "runtime.o")
        make(folder, QUICK_FLAGS)
        # Only these two files are needed.
        (installed := self.folder / "installed").mkdir(exist_ok=True)
        for file in (f"{name}.py", f"lib{name}.so"):
            shutil.copy(folder / file, installed)
        self.built.append(name)
        return folder

    def python(self, script):
        """What the script prints. It has NumPy as np, every library, and `refusal`."""
        (elsewhere := self.folder / "elsewhere").mkdir(exist_ok=True)
        start = START.format(names=", ".join(self.built))
        path = os.pathsep.join([str(self.folder / "installed"), os.environ.get("PYTHONPATH", "")])
        done = execute(
            [sys.executable, "-W", "error", "-c", start + textwrap.dedent(script)],
            env={"PYTHONPATH": path},
            cwd=elsewhere,
        )
        assert (done.returncode, done.stderr) == (0, ""), done.stderr
        return done.stdout


START = """
import numpy as np
import {names}

def refusal(library, **values):
    try:
        library.run(**values)
    except library.Error as error:
        return f"{{error.code}}: {{error}}"
    raise AssertionError(f"accepted {{values}}")
"""
