"""Saving and deleting projects over HTTP, and runs that bring their own files."""

import base64
import io
import json
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from support import blocks as b
from support.server import serving

pytestmark = pytest.mark.sanitized

FIRST, SECOND = (b.project(b.show(text)) for text in ("first", "second"))
PATH = "/api/projects/p"


@pytest.fixture
def server(tmp_path):
    with serving(tmp_path) as running:
        yield running


def test_a_stale_tag_changes_nothing(server, tmp_path):
    made = server.request("PUT", PATH, FIRST, If_None_Match="*")
    tag = made.headers["ETag"]
    assert (made.status, server.request("GET", PATH).headers["ETag"]) == (201, tag)
    assert server.request("PUT", PATH, SECOND, If_None_Match="*").status == 412
    (tmp_path / "p.xml").chmod(0o640)
    assert server.request("PUT", PATH, SECOND, If_Match=tag).status == 200
    for method in ("PUT", "DELETE"):
        assert server.request(method, PATH, FIRST, If_Match=tag).status == 412
    assert (tmp_path / "p.xml").read_text() == SECOND
    assert (tmp_path / "p.xml").stat().st_mode & 0o777 == 0o640
    assert [server.request("DELETE", PATH).status for _ in range(2)] == [200, 404]
    assert server.request("PUT", PATH, FIRST, If_Match=tag).status == 412
    assert list(tmp_path.iterdir()) == []


def test_of_many_savers_with_one_tag_only_one_wins(server):
    tag = server.request("PUT", PATH, FIRST).headers["ETag"]

    def save(number):
        return server.request("PUT", PATH, b.project(b.show(number)), If_Match=tag).status

    with ThreadPoolExecutor(12) as pool:
        statuses = list(pool.map(save, range(12)))
    assert sorted(statuses) == [200] + [412] * 11
    assert server.request("GET", PATH).read().decode() == b.project(b.show(statuses.index(200)))


@pytest.mark.parametrize(
    "name",
    ["", "..%2Fup", "a%2Fb", ".hidden", "%FF", "a%0Ab", "x" * 300],
    ids=lambda name: name[:9],
)
def test_a_name_stays_in_the_folder(server, tmp_path, name):
    assert server.request("PUT", f"/api/projects/{name}", FIRST).status == 400
    assert list(tmp_path.iterdir()) == []


def test_only_a_whole_project_replaces_only_a_plain_file(server, tmp_path):
    (tmp_path / "p.xml").write_text(FIRST)
    (tmp_path / "link.xml").symlink_to(tmp_path / "p.xml")
    assert server.request("PUT", PATH, SECOND[:-9]).status == 400
    assert [
        server.request(method, "/api/projects/link", SECOND).status for method in ("PUT", "DELETE")
    ] == [403, 403]
    assert server.request("POST", PATH, SECOND).status == 405
    assert (tmp_path / "link.xml").read_text() == FIRST


def form(*parts):
    heading = '--edge\r\nContent-Disposition: form-data; name="{}"; filename="{}"\r\n\r\n'
    return (
        b"".join(heading.format(*part[:2]).encode() + part[2] + b"\r\n" for part in parts)
        + b"--edge--\r\n"
    )


def run_form(server, body):
    response = server.request(
        "POST", "/api/run?arrays=1", body, Content_Type="multipart/form-data; boundary=edge"
    )
    return [json.loads(line) for line in response]


def test_a_run_takes_files_and_gives_arrays(server):
    values = np.random.default_rng(1).random(100000, np.float32)
    file = io.BytesIO()
    np.save(file, values)
    xml = b.project(b.array("é =", "float", 1, role="input")).encode()
    body = form(("project", "p.xml", xml), ("in:%C3%A9%20%3D", "../../a.npy", file.getvalue()))
    *_, array, result = run_form(server, body)
    assert result["ok"] and (array["event"], array["name"]) == ("array", "é =")
    assert np.array_equal(np.load(io.BytesIO(base64.b64decode(array["npy"]))), values)
    assert not run_form(server, body[:-5000])[-1]["ok"]
