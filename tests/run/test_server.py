import json
from pathlib import Path

import pytest

from support import blocks as b
from support.processes import eventually
from support.product import blockcl, example, generate, script
from support.server import serving

pytestmark = pytest.mark.sanitized


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside")
    (outside / "secret.xml").write_text("secret")
    folder = outside / "served"
    folder.mkdir()
    (folder / "mine.xml").write_text("<xml/>")
    (folder / "notes.txt").write_text("notes")
    (folder / "link.xml").symlink_to(outside / "secret.xml")
    with serving(folder, "--no-open") as running:
        yield running


def test_it_listens_on_loopback_only(server):
    sockets = [
        line.split()
        for table in ("tcp", "tcp6")
        if Path(f"/proc/net/{table}").exists()
        for line in Path(f"/proc/net/{table}").read_text().splitlines()
    ]
    listening = [
        row[1] for row in sockets if row[1].endswith(f":{server.port:04X}") and row[3] == "0A"
    ]
    assert listening == [f"0100007F:{server.port:04X}"]


@pytest.mark.parametrize(
    "route",
    [
        "POST run",
        "POST generate",
        "GET devices",
        "GET blocks",
        "GET projects",
        "GET projects/mine",
        "GET examples",
        "GET server",
    ],
)
def test_every_route_needs_the_token(server, route):
    method, path = route.split()
    for header in (None, "Bearer ", "Bearer wrong", f"Bearer {server.token[:-1]}", server.token):
        response = server.request(method, f"/api/{path}", Authorization=header)
        assert (response.status, json.load(response)["diagnostics"][0]["code"]) == (
            401,
            "bad-token",
        )


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "evil.example"},
        {"Host": "127.0.0.1.evil.example"},
        {"Host": "localhost:80@evil.example"},
        {"Origin": "http://evil.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
    ids=str,
)
def test_a_foreign_host_or_origin_is_refused_even_with_the_token(server, headers):
    assert server.request("POST", "/api/run", **headers).status == 403
    assert server.request("GET", "/", **headers).status == 403


def test_its_own_names_are_accepted(server):
    for host in (f"127.0.0.1:{server.port}", f"localhost:{server.port}"):
        assert (
            server.request("GET", "/api/blocks", Host=host, Origin=f"http://{host}").status == 200
        )


def test_the_page_is_served_without_the_token_in_it(server):
    response = server.request("GET", "/", Authorization=None)
    assert "default-src 'self'" in response.headers["Content-Security-Policy"]
    page = response.read().decode()
    assert "main.js" in page and server.token not in page


def test_the_browser_gets_a_link_that_logs_in_once(tmp_path):
    browser = script(
        tmp_path / "browser", f'echo "$1" >{tmp_path}/part; mv {tmp_path}/part {tmp_path}/url'
    )
    with serving("--token", "chosen", env={"BROWSER": browser}) as server:
        eventually((tmp_path / "url").exists)
        url = (tmp_path / "url").read_text().strip()
        assert "chosen" not in url
        paths = ["/login/wrong"] + [url.split(str(server.port), 1)[1]] * 2
        targets = [
            server.request("GET", path, Authorization=None).headers["Location"] for path in paths
        ]
    assert targets == ["/", "/#token=chosen", "/"]


def test_only_projects_in_the_folder_can_be_read(server):
    assert server.json("GET", "/api/projects") == {"projects": [{"name": "mine"}]}
    assert server.request("GET", "/api/projects/mine").read() == b"<xml/>"
    for path in [
        "/api/projects/../secret",
        "/api/projects/..%2Fsecret",
        "/api/projects/link",
        "/../templates/host.cpp.in",
        "/api/nothing",
    ]:
        assert server.request("GET", path).status == 404


def test_wrong_method_and_oversized_body(server):
    assert server.request("GET", "/api/run").status == 405
    assert server.request("POST", "/api/generate", Content_Length=str(65 << 20)).status == 413


def test_listings_equal_those_of_the_commands(server):
    assert server.json("GET", "/api/blocks") == json.loads(blockcl("blocks", "--json").stdout)
    names = [
        device["name"] for device in json.loads(blockcl("devices", "--json").stdout)["devices"]
    ]
    assert [device["name"] for device in server.json("GET", "/api/devices")["devices"]] == names
    assert "pocl" not in Path(f"/proc/{server.process.pid}/maps").read_text()


def test_generate_equals_the_command(server, tmp_path):
    reply = server.json("POST", "/api/generate", example("matrix_sum").read_bytes())
    assert (reply["host"], reply["kernel"]) == generate(example("matrix_sum"), tmp_path)


def test_a_file_is_decoded_or_refused_with_its_line(server):
    assert server.json("POST", "/api/text", "a\n日本".encode("utf-16"))["text"] == "a\n日本"
    assert server.json("POST", "/api/text", b"")["text"] == ""
    response = server.request("POST", "/api/text", "a\né".encode("latin-1"))
    (fault,) = json.load(response)["diagnostics"]
    assert (response.status, fault["code"], fault["line"]) == (400, "bad-text", 2)


def test_the_source_map_has_nested_spans(server):
    value = ((b.name("i") + 1).set(id="sum") * 2).set(id="product")
    xml = b.project(
        b.show("😀é"),
        b.array("a", "int", 1),
        b.parallel("i", 1, b.store("a", [0], value).set(id="store")).set(id="loop"),
    )
    reply = server.json("POST", "/api/generate", xml)

    def text_of(side, block):
        span = next(span for span in reply["map"][side] if span["block"] == block)
        return (
            reply[side].encode("utf-16-le")[2 * span["start"] : 2 * span["end"]].decode("utf-16-le")
        )

    assert [text_of("kernel", block) for block in ("sum", "product", "store")] == [
        "(i + 1)",
        "(i + 1) * 2",
        "a[0] = (i + 1) * 2;",
    ]
    assert (
        text_of("host", "loop") == 'bcl::launch("compute_a", bcl::at_least(1), {bcl::writes(a)});'
    )


def test_a_half_built_program_previews_but_does_not_run(server):
    xml = b.project(b.show("before"), b.show(b.number(1) + None), b.show("after"))
    reply = server.json("POST", "/api/generate", xml)
    assert not reply["ok"]
    assert all(text in reply["host"] for text in ['"before"', "1 + /* ? */", '"after"'])
    result = server.json("POST", "/api/run", xml)
    assert (result["ok"], result["stdout"], result["diagnostics"]) == (
        False,
        "",
        reply["diagnostics"],
    )


def test_run_streams_lines_and_takes_no_file_flags(server, tmp_path):
    query = f"set=n%3D2&device=cpu&out=result%3D{tmp_path}/x.csv"
    *events, result = map(
        json.loads, server.request("POST", f"/api/run?{query}", example("vector_add").read_bytes())
    )
    assert [event["text"] for event in events if event["event"] == "stage"] == [
        "building",
        "running",
    ]
    assert (
        "".join(event["text"] for event in events if event["event"] == "stdout") == result["stdout"]
    )
    assert result["ok"] and result["stdout"].count("\n") == 2
    assert list(tmp_path.iterdir()) == []
