"""Which files an export has, in a folder and in a zip, and which it may overwrite."""

import io
import json
import zipfile

import pytest

from support import blocks as b
from support.plain import generate_plain
from support.product import example, execute, generate, reply_of
from support.server import serving

pytestmark = pytest.mark.sanitized

PROJECT = example("vector_add")
BUILD_FILES = {"Makefile", "CMakeLists.txt", "README.md"}
MANIFEST = ".blockcl-export"


def files_in(folder):
    paths = [path for path in folder.rglob("*") if path.is_file()]
    return {str(path.relative_to(folder)): path.read_bytes() for path in paths}


@pytest.fixture(scope="module")
def server():
    with serving() as running:
        yield running


def test_the_plain_form_has_one_source_file(tmp_path):
    assert "const int n = 9;" in generate_plain(PROJECT, tmp_path, "--set", "n=9")
    assert set(files_in(tmp_path)) == {"host.cpp", MANIFEST, *BUILD_FILES}


@pytest.mark.parametrize("query, write", [("", generate), ("?plain=1", generate_plain)])
def test_a_zip_has_the_same_files_and_the_project(query, write, server, tmp_path):
    xml = PROJECT.read_text().replace("UTF-8", "UTF-16").encode("utf-16")
    response = server.request("POST", f"/api/export{query}", xml)
    assert (response.status, response.getheader("Content-Type")) == (200, "application/zip")
    packed = response.read()
    with zipfile.ZipFile(io.BytesIO(packed)) as archive:
        zipped = {name: archive.read(name) for name in archive.namelist()}
    write(PROJECT, tmp_path)
    written = files_in(tmp_path)
    assert BUILD_FILES < set(written)
    readme = zipped.pop("README.md")
    assert readme.startswith(written.pop("README.md")) and b"project.xml" in readme
    assert zipped == {**written, "project.xml": xml, MANIFEST: zipped[MANIFEST]}
    with zipfile.ZipFile(io.BytesIO(packed)) as archive:
        archive.extractall(tmp_path / "unpacked")
    assert execute(["sha256sum", "--check", MANIFEST], cwd=tmp_path / "unpacked").returncode == 0
    generate(example("pi"), tmp_path / "unpacked")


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


@pytest.mark.parametrize("name", ["host.cpp", "kernel.cl", "Makefile", "runtime/launch.cpp"])
def test_an_edit_is_kept_unless_forced(name, tmp_path):
    generate(PROJECT, tmp_path / "out")
    moved = (tmp_path / "out").rename(tmp_path / "moved")
    with open(moved / name, "a") as file:
        file.write("\n")
    before = files_in(moved)
    reply = reply_of("generate", PROJECT, "-o", moved)
    assert reply["status"] == 1 and files_in(moved) == before
    [message] = [item["message"] for item in reply["diagnostics"]]
    assert f"{name} has been changed" in message and "--force" in message
    generate(example("pi"), moved, "--force")
    generate(example("pi"), tmp_path / "fresh")
    assert files_in(moved) == files_in(tmp_path / "fresh")


def test_a_file_that_is_in_no_export_stays_and_unchanged_ones_keep_their_dates(tmp_path):
    generate(PROJECT, tmp_path)
    (tmp_path / "notes.txt").write_text("mine")
    dates = {path: path.stat().st_mtime_ns for path in (tmp_path / "runtime").iterdir()}
    generate(example("pi"), tmp_path)
    assert (tmp_path / "notes.txt").read_text() == "mine"
    assert dates == {path: path.stat().st_mtime_ns for path in (tmp_path / "runtime").iterdir()}
