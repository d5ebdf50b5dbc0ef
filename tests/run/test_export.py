"""Which files an export has, in a folder and in a zip, and which it may overwrite."""

import io
import json
import zipfile

import pytest

from support import blocks as b
from support.plain import generate_plain
from support.product import example, generate, reply_of
from support.server import serving

pytestmark = pytest.mark.sanitized

PROJECT = example("vector_add")
BUILD_FILES = {"Makefile", "CMakeLists.txt", "README.md"}


def files_in(folder):
    paths = [path for path in folder.rglob("*") if path.is_file()]
    return {str(path.relative_to(folder)): path.read_bytes() for path in paths}


@pytest.fixture(scope="module")
def server():
    with serving() as running:
        yield running


def test_the_plain_form_has_one_source_file(tmp_path):
    assert "const int n = 9;" in generate_plain(PROJECT, tmp_path, "--set", "n=9")
    assert set(files_in(tmp_path)) == {"host.cpp", *BUILD_FILES}


@pytest.mark.parametrize("query, write", [("", generate), ("?plain=1", generate_plain)])
def test_a_zip_has_the_same_files_and_the_project(query, write, server, tmp_path):
    xml = PROJECT.read_text().replace("UTF-8", "UTF-16").encode("utf-16")
    response = server.request("POST", f"/api/export{query}", xml)
    assert (response.status, response.getheader("Content-Type")) == (200, "application/zip")
    with zipfile.ZipFile(io.BytesIO(response.read())) as archive:
        zipped = {name: archive.read(name) for name in archive.namelist()}
    write(PROJECT, tmp_path)
    written = files_in(tmp_path)
    assert BUILD_FILES < set(written)
    readme = zipped.pop("README.md")
    assert readme.startswith(written.pop("README.md")) and b"project.xml" in readme
    assert zipped == {**written, "project.xml": xml}


@pytest.mark.parametrize(
    "query, xml, code",
    [
        ("", b.project(b.show(None)), "empty-socket"),
        ("", "<xml", "bad-xml"),
        ("?plain=1", example("blur").read_text(), "needs-runtime"),
    ],
    ids=["faulty", "not XML", "not plain"],
)
def test_a_faulty_project_gets_diagnostics_and_no_zip(query, xml, code, server):
    response = server.request("POST", f"/api/export{query}", xml)
    reply = json.load(response)
    assert (response.status, reply["ok"], reply["diagnostics"][0]["code"]) == (422, False, code)


def test_either_form_overwrites_the_other(tmp_path):
    for _ in range(2):
        assert "clCreateContext" in generate_plain(PROJECT, tmp_path)
        assert "bcl::launch" in generate(PROJECT, tmp_path)[0]


@pytest.mark.parametrize(
    "name, is_in_export",
    [(name, False) for name in ["host.cpp", *sorted(BUILD_FILES)]]
    + [(name, True) for name in sorted(BUILD_FILES)],
)
@pytest.mark.parametrize("flags", [[], ["--plain"]])
def test_other_peoples_files_are_left_alone(name, is_in_export, flags, tmp_path):
    if is_in_export:
        generate(PROJECT, tmp_path)
    (tmp_path / name).write_text("mine")
    before = files_in(tmp_path)
    reply = reply_of("generate", example("pi"), "-o", tmp_path, *flags)
    assert reply["status"] == 1 and name in reply["diagnostics"][0]["message"]
    assert files_in(tmp_path) == before
