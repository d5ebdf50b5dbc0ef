"""Times each kernel that a trace marks against its unmarked twin. Run it on a GPU.

Usage, from tests/: python3 -m bench.marks [--device SPEC]
"""

import statistics
import sys

from support.pairs import HARMLESS, PAIRS, PLAIN_COPY
from support.product import reply_of

SIDE, ROUNDS = 8192, 21
# A marked kernel must take this many times as long as its twin, and a harmless one less.
LEAST_RATIO = 1.2


def measure(project):
    settings = ["--set", f"side={SIDE}", "--set", f"rounds={ROUNDS}"]
    reply = reply_of("trace", project, "--speed", *settings, *sys.argv[1:])
    assert reply["ok"], reply["diagnostics"]
    marks = [mark["code"] for mark in reply["kernels"][0]["marks"]]
    return statistics.median(launch["ms"] for launch in reply["launches"]), marks, reply


def compare(title, project, twin, is_marked):
    (ms, marks, reply), (twin_ms, twin_marks, twin_reply) = measure(project), measure(twin)
    assert not is_marked or reply["stdout"] == twin_reply["stdout"], "the results differ"
    print(f"{title}: {marks} {ms:.3f} ms, twin {twin_marks} {twin_ms:.3f} ms,", end=" ")
    print(f"{ms / twin_ms:.2f} times as long on {reply['device']}")
    return not twin_marks and bool(marks) == is_marked == (ms / twin_ms >= LEAST_RATIO)


if __name__ == "__main__":
    verdicts = [compare(title, *pair[:2], True) for title, pair in PAIRS.items()]
    verdicts += [compare(title, each, PLAIN_COPY, False) for title, each in HARMLESS.items()]
    sys.exit(not all(verdicts))
