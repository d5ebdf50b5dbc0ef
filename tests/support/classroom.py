"""Many students at one server, each editing a program of their own and running it."""

import json
import time
from concurrent.futures import ThreadPoolExecutor

from support import blocks as b
from support.blocks import name as n
from support.raw_host import native

CLASS_FLAGS = ["--no-open", "--public-url", "http://class.test"]
WAITING = native('puts("started"); pause();')


def key_of(student):
    return f"{student:032}"


def submit(server, student, xml=WAITING, query=""):
    return server.request("POST", f"/api/run{query}", xml, Blockcl_Student=key_of(student))


def next_event(response):
    while (event := json.loads(response.readline())).get("event") == "alive":
        continue
    return event.get("place") or event.get("text")


def wait_for_start(response):
    while next_event(response) != "started\n":
        continue


def program(host_number, kernel_number):
    return b.project(
        b.array("a", "int", 8, b.formula("i", n("i") + host_number)),
        b.parallel("i", 8, b.store("a", [n("i")], b.element("a", n("i")) * kernel_number)),
        b.show(b.element("a", 7)),
    )


def work(server, student, versions, edit_seconds):
    """Runs each version, and goes on editing while it waits. Returns each edit's seconds."""
    seconds = []

    def run(xml):
        response = server.request("POST", "/api/run", xml, Blockcl_Student=key_of(student))
        assert response.status == 200, response.read()
        return json.loads(response.readlines()[-1])

    with ThreadPoolExecutor(1) as background:
        for host_number, kernel_number in versions:
            running = background.submit(run, program(host_number, kernel_number))
            while not running.done():
                mark = 100_000 + len(seconds)
                xml = program(mark, student)
                began = time.perf_counter()
                response = server.request("POST", "/api/generate", xml).read()
                seconds.append(time.perf_counter() - began)
                assert str(mark) in json.loads(response)["host"]
                time.sleep(edit_seconds)
            reply = running.result()
            assert reply["stdout"] == f"{(7 + host_number) * kernel_number}\n", reply
    return seconds


def lesson(server, versions_of_each, edit_seconds):
    with ThreadPoolExecutor(len(versions_of_each)) as students:
        jobs = [
            students.submit(work, server, student, versions, edit_seconds)
            for student, versions in enumerate(versions_of_each)
        ]
        return [seconds for job in jobs for seconds in job.result()]
