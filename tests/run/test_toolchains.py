"""Exports, built by each compiler with make and with CMake. Any warning is an error."""

import functools
import re
import shutil
import sys
from pathlib import Path

import pytest

from support import blocks as b
from support import host as h
from support import values as v
from support.blocks import name as n
from support.library import generate_library
from support.plain import generate_plain
from support.product import CLANG, execute, generate

pytestmark = pytest.mark.toolchain

CLANG_CXX = CLANG.replace("clang", "clang++")
MINGW = "x86_64-w64-mingw32-g++-posix"
STRICT = "-O0 -Wall -Wextra -Wno-psabi -Werror"
SQUARES = [
    b.array("a", "float", b.shape(1, 3), b.formula("y x", n("x") + 0.5)),
    b.parallel("y x", n("a"), b.add_to("a", [n("y"), n("x")], b.element("a", n("y"), n("x")))),
    b.declare("total", 0, "long"),
    h.on_all_cores("i", 0, 5, b.change("total", n("i") * n("i"))),
    b.show(n("a")),
    b.show(n("total")),
]
PRINTED = "1 3 5\n30\n"
PLAIN = b.project(*SQUARES)
NORMAL = b.project(
    *[*SQUARES, b.declare("pair", v.vector("int2", 1, 2)), b.show(n("pair"))],
    *[b.array("grey", "uchar", b.shape(2, 2)), h.save("grey", "a.png")],
)


def succeed(*command, **options):
    done = execute(command, **options)
    assert (done.returncode, done.stderr) == (0, ""), done.stdout
    return done.stdout


@pytest.fixture(scope="module")
def windows_sdk(tmp_path_factory):
    """OpenCL's headers, and an import library for OpenCL.dll with the functions of cl.h."""
    sdk = tmp_path_factory.mktemp("sdk")
    shutil.copytree("/usr/include/CL", sdk / "include" / "CL")
    names = set(re.findall(r"^(cl[A-Z]\w+)\(", Path("/usr/include/CL/cl.h").read_text(), re.M))
    (sdk / "lib").mkdir()
    (sdk / "OpenCL.def").write_text("LIBRARY OpenCL.dll\nEXPORTS\n" + "\n".join(names) + "\n")
    succeed("x86_64-w64-mingw32-dlltool", "-d", "OpenCL.def", "-l", "lib/libOpenCL.a", cwd=sdk)
    return sdk


def with_make(folder, compiler, sdk):
    cross = [f"CPPFLAGS=-I{sdk}/include", f"LDFLAGS=-static -L{sdk}/lib"]
    flags = [f"CXX={compiler}", f"CXXFLAGS={STRICT}", *(cross if compiler == MINGW else [])]
    succeed("make", "-j2", "-C", folder, *flags)
    return folder


def with_cmake(folder, compiler, sdk):
    settings = {"CXX_COMPILER": compiler, "CXX_FLAGS": "-Werror", "BUILD_TYPE": "None"}
    if compiler == MINGW:
        settings |= {"SYSTEM_NAME": "Windows", "FIND_ROOT_PATH": sdk, "PREFIX_PATH": sdk}
        settings |= {f"FIND_ROOT_PATH_MODE_{kind}": "ONLY" for kind in ("INCLUDE", "LIBRARY")}
    flags = [f"-DCMAKE_{key}={value}" for key, value in settings.items()]
    succeed("cmake", "-S", folder, "-B", folder / "build", *flags)
    succeed("cmake", "--build", folder / "build", "-j2")
    return folder / "build"


def check_program(folder, compiler, printed):
    if compiler == MINGW:
        headers = succeed("x86_64-w64-mingw32-objdump", "-p", folder / "program.exe")
        assert re.search(r"DLL Name: OpenCL.dll.*clEnqueueNDRangeKernel", headers, re.S)
    else:
        assert succeed(folder / "program", cwd=folder) == printed


# test_exported_program.py builds the runtime with make and g++.
@pytest.mark.parametrize("build", [with_cmake, with_make])
@pytest.mark.parametrize("compiler", [CLANG_CXX, MINGW])
@pytest.mark.sample(4)
def test_the_runtime_builds(build, compiler, windows_sdk, tmp_path):
    generate(NORMAL, tmp_path)
    folder = build(tmp_path, compiler, windows_sdk)
    check_program(folder, compiler, PRINTED + "(1, 2)\n")
    assert compiler == MINGW or (folder / "a.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("compiler, product", [(CLANG_CXX, "so"), (MINGW, "dll")])
@pytest.mark.sample(2)
def test_a_library_builds(compiler, product, windows_sdk, tmp_path):
    generate_library(PLAIN, tmp_path, "squares")
    library = with_make(tmp_path, compiler, windows_sdk) / f"libsquares.{product}"
    if compiler == MINGW:
        assert "] squares_run" in succeed("x86_64-w64-mingw32-objdump", "-p", library)
    else:
        script = "import squares; squares.Context(prints=True).run()"
        assert succeed(sys.executable, "-c", script, cwd=tmp_path) == PRINTED


@pytest.mark.parametrize(
    "build, compiler", [(with_cmake, "g++"), (with_make, CLANG_CXX), (with_make, MINGW)]
)
@pytest.mark.sample(2)
def test_the_plain_form_builds(build, compiler, windows_sdk, tmp_path):
    generate_plain(PLAIN, tmp_path)
    check_program(build(tmp_path, compiler, windows_sdk), compiler, PRINTED)


def test_make_leaves_this_systems_libpng_out_of_a_windows_program(tmp_path):
    generate(NORMAL, tmp_path)
    plan = functools.partial(succeed, "make", "-n", "-C", tmp_path)
    for library in "-lpng", "-ljpeg", "-lzip":
        assert library in plan() and library not in plan(f"CXX={MINGW}")


def test_macos_gets_its_framework_and_its_header(tmp_path):
    generate_plain(PLAIN, tmp_path)
    plan = succeed("make", "-n", "-C", tmp_path, f"CXX={CLANG_CXX} --target=arm64-apple-darwin")
    assert "-framework OpenCL" in plan and "-lOpenCL" not in plan
    generate(NORMAL, tmp_path / "normal")
    for file in tmp_path / "host.cpp", tmp_path / "normal" / "runtime" / "commands.hpp":
        included = succeed("g++", "-D__APPLE__", "-std=c++17", "-M", "-MG", file)
        assert "OpenCL/opencl.h" in included and "CL/cl.h" not in included
