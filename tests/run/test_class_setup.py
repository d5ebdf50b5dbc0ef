"""The set-up of docs/class/, with the real nginx."""

import http.client
import json
import os
import shutil
import socket
import ssl
import subprocess

import pytest

from support import blocks as b
from support.classroom import lesson
from support.processes import eventually, have_ended, programs_under
from support.product import BLOCKCL, ROOT, execute
from support.server import Server, serving

pytestmark = pytest.mark.toolchain
MAIN_CONFIGURATION = """daemon off; master_process off; pid nginx.pid; events {}
http { access_log off; client_body_temp_path t; proxy_temp_path t; fastcgi_temp_path t;
       uwsgi_temp_path t; scgi_temp_path t; include blockcl.conf; }"""


class Proxied(Server):
    """The same server as a browser reaches it."""

    def __init__(self, server, port, certificate):
        self.process, self.token, self.port = server.process, server.token, port
        self.trust = ssl.create_default_context(cafile=certificate)
        self.trust.check_hostname = False

    def connect(self):
        return http.client.HTTPSConnection("127.0.0.1", self.port, timeout=200, context=self.trust)

    def request(self, method, path, body=None, **headers):
        host = f"gpu.example.org:{self.port}"
        headers = {"Host": host, "Origin": f"https://{host}", **headers}
        return super().request(method, f"/blockcl{path}", body, **headers)


def adapted(file, replacements):
    text = (ROOT / "docs/class" / file).read_text()
    for old, new in replacements.items():
        assert old in text
        text = text.replace(old, str(new))
    return text


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("nginx")
    make_certificate = (
        "openssl req -x509 -newkey ed25519 -nodes -subj /CN=test -keyout key -out pem"
    )
    assert execute(make_certificate.split(), cwd=folder).returncode == 0
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    url = f"https://gpu.example.org:{port}/blockcl/"
    with serving("--public-url", url, "--jobs", 1, "--timeout", 100) as behind:
        changes = {
            "listen 443": f"listen 127.0.0.1:{port}",
            "8765": behind.port,
            "/etc/ssl/certs/blockcl.pem": folder / "pem",
            "/etc/ssl/private/blockcl.key": folder / "key",
        }
        (folder / "blockcl.conf").write_text(adapted("nginx.conf", changes))
        (folder / "nginx.conf").write_text(MAIN_CONFIGURATION)
        program = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")
        with subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as nginx:
            try:
                eventually(lambda: nginx.poll() is not None or is_listening(port))
                yield Proxied(behind, port, folder / "pem")
            finally:
                nginx.terminate()


def test_the_page_and_the_guards_work_through_it(server):
    assert b"main.js" in server.request("GET", "/", Authorization=None).read()
    assert server.request("GET", "/api/blocks", Authorization=None).status == 401
    assert server.request("GET", "/api/blocks", Origin="https://evil.example").status == 403
    assert server.request("GET", "/api/projects").status == 404
    assert server.json("POST", "/api/generate", b.project(b.show(1)) + " " * (3 << 20))["ok"]


def test_output_and_places_stream_and_a_closed_tab_ends_its_run(server):
    running = server.start_run(b.project(b.show("started"), b.loop(True)))
    processes = programs_under(server.process.pid)
    waiting = server.request("POST", "/api/run", b.project(b.show("my turn")))
    assert processes and json.loads(waiting.readline()) == {"event": "queue", "place": 1}
    running.close()
    assert json.loads(waiting.readlines()[-1])["stdout"] == "my turn\n"
    assert have_ended(processes)


def test_students_work_side_by_side(server):
    assert len(lesson(server, [[(student, 2)] for student in range(1, 6)], 0.2)) >= 5


def test_systemd_accepts_the_unit(tmp_path):
    unit = tmp_path / "blockcl.service"
    unit.write_text(adapted(unit.name, {"/usr/local/bin/blockcl": BLOCKCL}))
    done = execute(["systemd-analyze", "verify", unit])
    assert done.returncode == 0 and unit.name not in done.stderr, done.stderr
