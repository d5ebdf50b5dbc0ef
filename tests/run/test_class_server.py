"""Many students at one server."""

import base64
import json
import os
import socket

import pytest

from support import blocks as b
from support import host as h
from support.blocks import name as n
from support.classroom import CLASS_FLAGS, WAITING, key_of, lesson, next_event, submit
from support.classroom import wait_for_start
from support.processes import eventually, programs_under
from support.product import blockcl, example
from support.raw_host import native
from support.server import serving

pytestmark = pytest.mark.sanitized


@pytest.fixture(scope="module")
def server():
    flags = ["--public-url", "https://GPU.example.org:443/blockcl/", "--timeout", 100]
    with serving(*flags, "--build-timeout", 100) as running:
        yield running


@pytest.mark.parametrize(
    "host, origin, status",
    [
        ("gpu.example.org", "https://gpu.example.org", 200),
        ("127.0.0.1:8765", "https://gpu.example.org", 200),
        ("gpu.example.org", None, 200),
        ("gpu.example.org", "https://gpu.example.org:8443", 403),
        ("gpu.example.org", "https://gpu.example.org.evil.example", 403),
        ("evil.example", "https://gpu.example.org", 403),
    ],
)
def test_the_public_address_is_accepted(server, host, origin, status):
    for path in ("/api/server", "/blockcl/api/server"):
        assert server.request("GET", path, Host=host, Origin=origin).status == status
    assert server.url == f"https://GPU.example.org/blockcl/#token={server.token}"


def test_a_server_on_every_address_is_for_a_class():
    with serving("--host", "0.0.0.0", "--no-open", env={"BLOCKCL_TOKEN": "chosen"}) as server:
        assert server.json("GET", "/api/server")["class"] and server.token == "chosen"
        assert "0.0.0.0" not in server.url
        for host, status in [(socket.gethostname(), 200), ("evil.example", 403)]:
            headers = {"Host": f"{host}:{server.port}", "Origin": f"http://{host}:{server.port}"}
            assert server.request("GET", "/api/server", **headers).status == status


@pytest.mark.parametrize(
    "url", ["gpu.example.org", "ftp://a", "http://", "http://a/#b", "http://a:b"]
)
def test_a_bad_public_address_is_refused(url):
    done = blockcl("serve", "--public-url", url)
    assert done.returncode == 2 and "--public-url needs" in done.stderr


def test_the_folder_is_out_of_reach(tmp_path):
    (tmp_path / "mine.xml").write_text("<xml/>")
    (tmp_path / "marks.csv").write_text("1\n")
    reads = b.project(b.array("a", "int", 1, h.from_file("marks.csv")), b.show(n("a")))
    saves = b.project(b.array("a", "int", 2), h.save("a", "out.csv"))
    with serving(tmp_path, *CLASS_FLAGS) as server:
        for method, path in [("GET", ""), ("GET", "/mine"), ("PUT", "/new"), ("DELETE", "/mine")]:
            response = server.request(method, f"/api/projects{path}", "<xml/>")
            assert json.load(response)["diagnostics"][0]["code"] == "no-folder"
        reply = server.run(reads)[-1]
        assert reply["stdout"] == "" and "class server" in reply["diagnostics"][-1]["message"]
        (file,) = [event for event in server.run(saves) if event.get("event") == "file"]
    assert (file["name"], base64.b64decode(file["data"])) == ("out.csv", b"0\n0\n")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["marks.csv", "mine.xml"]


def test_the_queue_is_fair_bounded_and_shows_places():
    with serving(*CLASS_FLAGS, "--jobs", 1, "--queue", 4, "--timeout", 100) as server:
        running = submit(server, 1)
        wait_for_start(running)
        greedy = []
        for place in (1, 2, 3):
            greedy.append(submit(server, 1))
            assert next_event(greedy[-1]) == place
        assert submit(server, 1).status == 429
        late = submit(server, 2)
        assert [next_event(each) for each in (late, *greedy)] == [1, 2, 3, 4]

        refused = submit(server, 3)
        assert (refused.status, refused.headers["Retry-After"]) == (429, "2")
        assert json.load(refused)["diagnostics"][0]["code"] == "queue-full"
        assert server.json("POST", "/api/generate", WAITING)["ok"]

        greedy[0].close()
        assert next_event(greedy[1]) == 2
        running.close()
        assert (next_event(late), next_event(greedy[1])) == ("building", 1)


def test_one_student_does_not_take_every_core():
    with serving(*CLASS_FLAGS, "--jobs", 2) as server:
        first, second, other = [submit(server, student) for student in (1, 1, 2)]
        assert [next_event(each) for each in (first, second, other)] == ["building", 1, "building"]


def test_a_job_sees_nothing_of_another(server):
    holder = submit(server, 1, native('fopen("/tmp/mine", "w"); puts("started"); pause();'))
    wait_for_start(holder)
    code = 'return system("cd /proc; ls -d [0-9]*/root/tmp/*; grep -lc pause [0-9]*/cwd/*.c*") < 0;'
    reply = json.loads(submit(server, 2, native(code)).readlines()[-1])
    holder.close()
    assert reply["ok"] and reply["stdout"] == "" and "No such file" in reply["stderr"]
    eventually(lambda: not programs_under(server.process.pid))


def test_what_a_job_leaves_in_the_drivers_cache_reaches_only_its_student(server):
    def sees_the_mark(student):
        headers = {"Blockcl_Student": student and key_of(student)}
        reply = json.loads(server.request("POST", "/api/run", xml, **headers).readlines()[-1])
        return {"0": False, "1": True}[reply["stdout"]]

    xml = native(
        'printf("%d", access("/tmp/driver/mark", F_OK) == 0);'
        'close(creat("/tmp/driver/mark", 0600));',
        b.array("a", "int", 1),
        b.parallel("i", 1, b.store("a", [0], os.getpid())),
    )
    assert [sees_the_mark(student) for student in (1, 2, None, None, 1)] == [False] * 4 + [True]


def test_a_flood_of_false_events_is_bounded(server):
    code = (
        r'for (int i = 0; i < 200000; i++) dprintf(3, "log - 0 0 10\n0123456789error a 0 0 1\nx");'
    )
    reply = server.run(native(code))[-1]
    assert len(reply["diagnostics"]) == 1 and 1 << 20 <= len(reply["build_log"]["kernel"]) < 2e6


def test_large_requests_do_not_pile_up(server):
    body = b" " * (60 << 20)
    start = f"POST /api/generate HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(body) + 1}\r\n"
    slow = [socket.create_connection(("127.0.0.1", server.port)) for _ in range(3)]
    for connection in slow:
        connection.sendall(f"{start}Authorization: Bearer {server.token}\r\n\r\n".encode() + body)
    assert server.request("POST", "/api/generate", body).status == 429
    assert server.json("POST", "/api/generate", example("pi").read_bytes())["ok"]
    for connection in slow:
        connection.close()
    eventually(lambda: server.request("POST", "/api/generate", body).status == 200)


def test_unread_results_do_not_pile_up():
    xml = b.project(*[b.array(f"a{i}", "float", 4_000_000) for i in range(6)])
    # One run at a time, or the room might run out for one of the first two in place of the third.
    with serving(*CLASS_FLAGS, "--jobs", 1, "--timeout", 100, "--build-timeout", 100) as server:

        def last_reply():
            return json.loads(submit(server, 0, xml, "?arrays=1").readlines()[-1])

        unread = [submit(server, student, xml, "?arrays=1") for student in (1, 2)]
        assert [each["code"] for each in last_reply()["diagnostics"]] == ["busy"]
        assert server.run(b.project(b.show(7)))[-1]["stdout"] == "7\n"
        for response in unread:
            response.close()
        eventually(lambda: last_reply()["ok"])


def test_forty_students_each_get_their_own_answer(server):
    edits = lesson(server, [[(student % 8 + 1, student // 8 + 2)] for student in range(40)], 0.5)
    assert len(edits) >= 40
