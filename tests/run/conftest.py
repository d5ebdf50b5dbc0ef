import pytest

from support.data_files import Reader
from support.exported import exported_program
from support.library import Libraries
from support.plain import generate_plain
from support.product import execute

FLAGS = ["-std=c++17", "-ffp-contract=off", "-fopenmp", "-Wall", "-Wextra", "-Werror"]
HEADERS = "algorithm charconv chrono cmath cstdio cstdlib string vector".split()


def pytest_itemcollected(item):
    """Exports are built without sanitizers, so a second pass would only repeat them."""
    if {"read", "libraries"} & set(item.fixturenames):
        item.add_marker(pytest.mark.toolchain)


@pytest.fixture
def read(tmp_path_factory, tmp_path):
    return Reader(exported_program(tmp_path_factory), tmp_path)


@pytest.fixture(scope="session")
def run_plain(tmp_path_factory):
    """Runs a plain form. The standard headers are compiled once; test_toolchains.py builds
    without them."""
    folder = tmp_path_factory.mktemp("plain")
    headers = folder / "standard.hpp"
    headers.write_text("".join(f"#include <{name}>\n" for name in HEADERS))
    assert execute(["g++", *FLAGS, headers]).returncode == 0

    def run(source, *flags, env=None):
        generate_plain(source, folder, *flags)
        files = ["-include", headers, folder / "host.cpp", "-o", folder / "program"]
        built = execute(["g++", *FLAGS, *files, "-lOpenCL"])
        assert built.returncode == 0, built.stderr
        return execute([folder / "program"], env=env)

    return run


@pytest.fixture
def libraries(tmp_path_factory, tmp_path):
    return Libraries(tmp_path_factory, tmp_path)
