"""Runs the real blockcl binary."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

from support.blocks import project
from support.server import BLOCKCL, ROOT, shared_server

EXAMPLES = sorted((ROOT / "examples").glob("*.xml"))
# Those that blockcl can use, with its choice first.
CLANGS = [f"clang-{version}" for version in range(15, 31) if shutil.which(f"clang-{version}")]
CLANG = os.environ.get("BLOCKCL_CLANG") or [*CLANGS, "clang"][0]


def example(name):
    return ROOT / "examples" / f"{name}.xml"


def execute(command, stdin=b"", env=None, cwd=None, timeout=300):
    done = subprocess.run(
        [str(word) for word in command],
        input=stdin.encode() if isinstance(stdin, str) else stdin,
        env={**os.environ, **(env or {})},
        cwd=cwd,
        capture_output=True,
        timeout=timeout,
    )
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode(errors="replace")
    return done


def blockcl(*arguments, **options):
    done = execute([BLOCKCL, *arguments], **options)
    # Anything else is a crash or a sanitizer's finding.
    assert done.returncode in (0, 1, 2, 3), done.stderr
    return done


def reply_of(command, source, *flags, **options):
    """The --json reply, with the exit status as "status". `source` is a path or XML."""
    file, stdin = (source, b"") if isinstance(source, Path) else ("-", source)
    done = blockcl(command, file, "--json", *flags, stdin=stdin, **options)
    return {**json.loads(done.stdout), "status": done.returncode}


def diagnostics_of(source):
    return reply_of("check", source)["diagnostics"]


def output_of(source, *flags, warnings=()):
    """What the program prints. It must succeed with exactly these warnings and clean logs."""
    if flags or isinstance(source, Path):
        reply = reply_of("run", source, *flags)
        assert (reply["status"] == 0) == reply["ok"], reply
    else:
        reply = shared_server().run(source)[-1]
    assert [item["code"] for item in reply["diagnostics"]] == list(warnings), reply
    assert reply["build_log"] == {"host": "", "kernel": ""}, "\n".join(reply["build_log"].values())
    assert reply["ok"], reply
    return reply["stdout"]


def lines_of(*blocks, **options):
    return output_of(project(*blocks), **options).splitlines()


def generate(source, folder, *flags):
    reply = reply_of("generate", source, "-o", folder, *flags)
    assert reply["status"] == 0, reply
    return (folder / "host.cpp").read_text(), (folder / "kernel.cl").read_text()


def compile_kernel_strictly(folder):
    """Checks kernel.cl against the version that it claims, with more warnings than PoCL gives."""
    version = re.match(r"// OpenCL C (\S+?),?\s", (folder / "kernel.cl").read_text())[1]
    # Clang takes a local variable for a private one, and so misses that another work-item set it.
    done = execute(
        [CLANG, "-x", "cl", f"-cl-std=CL{version}", "-fsyntax-only", "-Wall", "-Wextra"]
        + ["-Werror", "-Wno-sometimes-uninitialized", folder / "kernel.cl"]
    )
    assert done.returncode == 0, done.stderr


def script(path, body):
    """Writes an executable shell script, to stand in for another program."""
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return str(path)
