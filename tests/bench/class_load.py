"""The server's memory over 10,000 requests, and code generation while a class runs programs.

Usage, from tests/: python3 -m bench.class_load
"""

import re
import statistics
import sys
import tempfile
import time
from pathlib import Path

from support.classroom import CLASS_FLAGS, lesson, program
from support.product import EXAMPLES
from support.server import serving

STUDENTS, RUNS_EACH, EDIT_SECONDS = 40, 4, 0.25
REQUESTS, RUN_EVERY = 10_000, 100
MOST_MEGABYTES, MOST_GROWTH, MOST_MILLISECONDS = 20, 1, 100


def resident_megabytes(server):
    time.sleep(0.5)
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.search(r"VmRSS:\s*(\d+)", status)[1]) / 1024


def send_mixed_requests(server, count):
    projects = [path.read_bytes() for path in EXAMPLES] + [b"<xml><block"]
    routes = ["/api/generate", "/api/generate?outline=1", "/api/generate?plain=1"]
    for i in range(count):
        if i % RUN_EVERY == 0:
            assert server.run(program(i // RUN_EVERY, 3))[-1]["ok"]
            server.request("POST", "/api/export", projects[0]).read()
            server.request("GET", "/api/blocks").read()
        else:
            language = ["en", "ru"][i % 2]
            path, xml = routes[i // 2 % len(routes)], projects[i // 6 % len(projects)]
            assert b'"ok"' in server.request("POST", path, xml, Accept_Language=language).read()


def measure_memory(server):
    sizes = [resident_megabytes(server)]
    for count in (REQUESTS // 10, REQUESTS):
        send_mixed_requests(server, count)
        sizes.append(resident_megabytes(server))
    print(f"resident: {sizes[0]:.1f} MB at the start, {sizes[1]:.1f} MB after", end=" ")
    print(f"{REQUESTS // 10} requests, {sizes[2]:.1f} MB after {REQUESTS} more")
    return max(sizes) < MOST_MEGABYTES and sizes[2] - sizes[1] < MOST_GROWTH


def measure_class(server):
    numbers = [range(1000 + i * RUNS_EACH, 1000 + (i + 1) * RUNS_EACH) for i in range(STUDENTS)]
    began = time.perf_counter()
    seconds = lesson(server, [list(zip(own, own)) for own in numbers], EDIT_SECONDS)
    took = time.perf_counter() - began
    percentiles = [each * 1000 for each in statistics.quantiles(seconds, n=100)]
    print(f"{STUDENTS} students: {STUDENTS * RUNS_EACH} new programs ran in {took:.1f} s", end="; ")
    print(f"{len(seconds)} edits took {percentiles[49]:.1f} ms at the median", end=" ")
    print(f"and {percentiles[98]:.1f} ms at the 99th percentile")
    print(f"resident afterwards: {resident_megabytes(server):.1f} MB")
    return percentiles[98] < MOST_MILLISECONDS


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as cache:
        with serving(*CLASS_FLAGS, env={"XDG_CACHE_HOME": cache}) as running:
            sys.exit(not all([measure_memory(running), measure_class(running)]))
