"""A library's files, its build, and its header as C and C++ use it."""

import io
import json
import re
import shutil
import sys
import zipfile

import pytest

from run.test_library import GATHER, SAXPY
from support import blocks as b
from support import values as v
from support.library import generate_library, make
from support.product import example, execute, generate, reply_of
from support.server import ROOT, serving

CALLER = ROOT / "tests/run/library_caller.c"
BODIES = b.project(
    v.record("Tag", v.has("on", "bool"), v.has("count", "long")),
    v.record("Body", v.has("kind", "char"), v.has("at", "float3"), v.has("tags", "Tag", 2)),
    b.array("grid", "Body", b.shape(1, 1), role="input"),
    b.parallel(
        "y x",
        b.same_as("grid"),
        b.declare("body", b.element("grid", b.name("y"), b.name("x"))),
        v.put(v.field(v.field("body", "tags", 1), "count"), "=", v.field("body", "kind")),
        v.put(v.field("body", "at"), "*=", 2),
        b.store("grid", [b.name("y"), b.name("x")], b.name("body")),
    ),
)


def test_c_and_cpp_call_three_libraries_from_two_threads(libraries, tmp_path):
    projects = {"saxpy": SAXPY, "gather": GATHER, "bodies": BODIES}
    flags = ["-Wall", "-Wextra", "-pedantic", "-Werror", "-pthread"]
    for name, project in projects.items():
        folder = libraries.build(name, project)
        flags += [f"-I{folder}", f"-L{folder}", f"-l{name}", f"-Wl,-rpath,{folder}"]
    for compiler in (["gcc", "-std=c99"], ["g++", "-std=c++11", "-x", "c++"]):
        built = execute([*compiler, CALLER, "-o", tmp_path / "caller", *flags])
        assert built.returncode == 0, built.stderr
        done = execute([tmp_path / "caller"], cwd="/")
        assert (done.returncode, done.stdout, done.stderr) == (0, "all is well\n", "")
    analyzer = shutil.which("clang-tidy-14") or "clang-tidy"
    includes = [flag for flag in flags if flag.startswith("-I")]
    done = execute([analyzer, "--quiet", "--header-filter=^$", CALLER, "--", *includes])
    assert done.returncode == 0, done.stdout


@pytest.mark.toolchain
def test_make_turns_a_programs_folder_into_a_library_that_exports_only_its_own_names(tmp_path):
    generate(SAXPY, tmp_path)
    make(tmp_path, "CXXFLAGS=-O0", "host.o")
    generate_library(SAXPY, tmp_path, "saxpy")
    make(tmp_path, "-j2", "CXXFLAGS=-O0")
    listed = execute(["nm", "-DC", "--defined-only", tmp_path / "libsaxpy.so"]).stdout
    assert "saxpy_run" in listed and all(" saxpy_" in line for line in listed.splitlines())
    needed = execute(["nm", "-DC", "--undefined-only", tmp_path / "libsaxpy.so"]).stdout
    assert not re.search(r" (_?_?[eE]xit|abort|stderr)\b", needed)

    generate_library(GATHER, tmp_path, "saxpy")
    stale = execute([sys.executable, "-c", "import saxpy"], cwd=tmp_path)
    assert "was built from another project. Run make again." in stale.stderr


@pytest.mark.toolchain
def test_cmake_builds_the_readmes_program_with_the_library(tmp_path):
    generate_library(SAXPY, tmp_path / "saxpy", "saxpy")
    readme = (tmp_path / "saxpy/README.md").read_text()
    (tmp_path / "main.c").write_text(re.search(r"```c\n(.*?)```", readme, re.S)[1])
    (tmp_path / "CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 3.13)\nproject(user C)\nadd_subdirectory(saxpy)\n"
        "add_executable(user main.c)\ntarget_link_libraries(user saxpy)\n"
    )
    python = [sys.executable, "-c", re.search(r"```python\n(.*?)```", readme, re.S)[1]]
    for command, folder in [
        ("cmake -B build -DCMAKE_BUILD_TYPE=None -DCMAKE_UNITY_BUILD=1".split(), "."),
        ("cmake --build build -j2".split(), "."),
        (["./user"], "build"),
        (python, "build/saxpy"),
    ]:
        done = execute(command, cwd=tmp_path / folder)
        assert done.returncode == 0, done.stdout + done.stderr
    assert "'y': array([0., 1., 2., 3.]" in done.stdout


@pytest.mark.toolchain
def test_the_python_module_passes_the_linters(tmp_path):
    generate_library(SAXPY, tmp_path, "saxpy")
    for tool in (["flake8", "--max-line-length=100", "--extend-ignore=E203"], ["mypy", "--strict"]):
        done = execute([sys.executable, "-m", *tool, "saxpy.py"], cwd=tmp_path)
        assert done.returncode == 0, done.stdout


def test_users_text_stays_text(libraries):
    name = 'a"""\\ {{name}} */ )OpenCL" `\u2028😀'
    total = b.element(name, 0) + b.name("self")
    project = b.project(
        b.parameter("self", 3),
        b.array(name, "int", 1, role="input"),
        b.array("run", "int", 1),
        b.parallel("i", 1, b.printf(')OpenCL"'), b.store("run", [0], total)),
    )
    libraries.build("odd", project)
    assert libraries.python(f"print(odd.run(self=4, **{{{name!r}: [5]}})['run'])") == "[9]\n"


@pytest.mark.sanitized
@pytest.mark.parametrize(
    "flags, words",
    [
        *[(["--library", name], "Latin letters") for name in ("", "2d", "../x", "é", "a" * 61)],
        *[(["--library", name], f"my_{name}") for name in ("lambda", "numpy", "math", "m")],
        (["--library", "mine", "--plain"], "either"),
        (["--unchecked"], "needs --library"),
    ],
)
def test_wrong_usage_writes_nothing(flags, words, tmp_path):
    reply = reply_of("generate", SAXPY, "-o", tmp_path / "out", *flags)
    assert reply["status"] == 2 and words in reply["diagnostics"][0]["message"]
    assert list(tmp_path.iterdir()) == []


@pytest.mark.sanitized
@pytest.mark.parametrize("query, flags", [("", []), ("&unchecked=1", ["--unchecked"])])
def test_the_route_gives_the_same_library(query, flags, tmp_path):
    generate_library(BODIES, tmp_path, "bodies", *flags)
    with serving() as server:
        packed = server.request("POST", f"/api/export?library=bodies{query}", BODIES).read()
        refused = server.request("POST", "/api/export?library=a%22b", BODIES)
        assert (refused.status, json.load(refused)["diagnostics"][0]["code"]) == (422, "usage")
    with zipfile.ZipFile(io.BytesIO(packed)) as archive:
        for name in ("bodies.h", "bodies.py", "kernels.cpp", "host.cpp", "runtime/session.cpp"):
            assert archive.read(name) == (tmp_path / name).read_bytes()


def test_the_manuals_programs_work(libraries, tmp_path):
    folder = libraries.build("adder", example("vector_add"))
    page = (ROOT / "docs/library.md").read_text()
    printed = libraries.python("".join(re.findall(r"```python\n(.*?)```", page, re.S)))
    assert printed.startswith("[10. 21. 32. 43. 54.]\nresult[0]: 4.00")
    folder.rename(tmp_path / "adder")
    (tmp_path / "main.c").write_text(re.search(r"```c\n(.*?)```", page, re.S)[1])
    done = execute(["sh", "-c", re.search(r"^cc .*", page, re.M)[0]], cwd=tmp_path)
    assert (done.stdout, done.stderr) == ("11 22 33\n", "")
