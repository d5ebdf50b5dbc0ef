"""The real server, on a free loopback port."""

import contextlib
import functools
import http.client
import json
import os
import re
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BLOCKCL = os.environ.get("BLOCKCL", str(ROOT / "build" / "blockcl"))
# tests/conftest.py closes it.
SESSION = contextlib.ExitStack()


class Server:
    def __init__(self, process):
        self.process = process
        self.url = re.search(r"http\S+", process.stdout.readline().decode())[0]
        own = self.url
        if "--public-url" in process.args:
            own = process.stdout.readline().decode()
        self.port = int(re.search(r":(\d+)/", own)[1])
        self.token = self.url.split("#token=")[1]

    def connect(self):
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=200)

    def request(self, method, path, body=None, **headers):
        """A header given as None is left out. Closing the response closes the connection."""
        headers = {"Authorization": f"Bearer {self.token}", "Connection": "close", **headers}
        connection = self.connect()
        connection.request(
            method,
            path,
            body.encode() if isinstance(body, str) else body,
            {key.replace("_", "-"): value for key, value in headers.items() if value is not None},
        )
        return connection.getresponse()

    def json(self, method, path, body=None):
        response = self.request(method, path, body)
        assert response.status == 200
        return json.load(response)

    def run(self, xml):
        return [json.loads(line) for line in self.request("POST", "/api/run", xml)]

    def start_run(self, xml):
        """Returns when the program has printed "started"."""
        response = self.request("POST", "/api/run", xml)
        while json.loads(response.readline()) != {"event": "stdout", "text": "started\n"}:
            continue
        return response


@contextlib.contextmanager
def serving(*flags, env=None, exit_status=0, program=(BLOCKCL,)):
    command = [*program, "serve", "--port", "0", *map(str, flags)]
    env = {**os.environ, "BROWSER": "true", **(env or {})}
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=env) as process:
        try:
            yield Server(process)
        finally:
            process.terminate()
    assert process.returncode == exit_status


@functools.cache
def shared_server():
    """For tests that only need a program run: its warm builder halves their time."""
    return SESSION.enter_context(serving("--no-open", "--timeout", 280, "--build-timeout", 280))
