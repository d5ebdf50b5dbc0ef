"""Oclgrind as an oracle: it runs bare kernels, and its log becomes a set of blockcl's codes.

No part of blockcl takes part. This file, run as a program, is the host, with Oclgrind as its only
driver. That is a process of its own because the loader reads its list of drivers once.
"""

import ctypes as c
import glob
import os
import pickle
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pytest

from support import opencl
from support.launches import LocalList

DRIVERS = glob.glob("/usr/lib/*/liboclgrind-rt-icd.so")
needs_oclgrind = pytest.mark.skipif(not DRIVERS, reason="Oclgrind, the oracle, is not installed")

END_OF_LAUNCH = "End of the launch\n"
# Each message begins at the margin, and its details are indented.
CODES = {
    r"(Read|Write)-write data race": "race",
    r"Work-group divergence": "barrier-divergence",
    r"Invalid (read|write) of size|Index \(-?\d+\) exceeds": "out-of-bounds",
    r"Invalid memory (load|store) - source pointer is not aligned|Unaligned address": "misaligned",
    r"Uninitialized|(Controlflow|Instruction) depends on (an )?uninitialized": "uninitialised",
}


@dataclass
class Verdict:
    """`arrays` has the bytes that the launch left in each array, by name."""

    codes: set
    arrays: dict
    log: str


def code_of(message):
    """A message that has no code stands for itself, and so agrees with nothing."""
    return next((code for start, code in CODES.items() if re.match(start, message)), message)


def codes_of(log):
    """Leaves out what only follows from an earlier fault."""
    codes = set(map(code_of, re.findall(r"^\S.*", log, re.MULTILINE)))
    # Oclgrind counts the result of a bad read as unset.
    if "out-of-bounds" in codes:
        codes.discard("uninitialised")
    # It goes on after a divergent barrier, with the work-items out of step.
    return codes & {"barrier-divergence"} or codes


def verdicts_of(source, launches, timeout=300):
    """One verdict for each launch. Stores of equal values do not race."""
    settings = {
        "OCL_ICD_VENDORS": DRIVERS[0],
        "OCLGRIND_DATA_RACES": "1",
        "OCLGRIND_UNINITIALIZED": "1",
        "OCLGRIND_MAX_ERRORS": "1000000",
        "OCLGRIND_NUM_THREADS": "1",
        "DEVICE": "Oclgrind",
    }
    done = subprocess.run(
        [sys.executable, "-m", "support.oclgrind"],
        input=pickle.dumps((source, launches)),
        cwd=Path(__file__).parents[1],
        env={**os.environ, **settings},
        capture_output=True,
        timeout=timeout,
    )
    log = done.stderr.decode(errors="replace")
    assert done.returncode == 0, log[-2000:]
    logs = log.split(END_OF_LAUNCH)
    return [
        Verdict(codes_of(text), arrays, text)
        for arrays, text in zip(pickle.loads(done.stdout), logs)
    ]


def contents_of(array):
    if array.values is None:
        return np.zeros(array.length * array.element_bytes, "u1")
    return array.values.copy().view("u1")


def create_memories(device, launch, contents):
    read_write, copied, region = 1, 32, 0x1220
    memories = {}
    for array, data in contents.items():
        size = c.c_uint64(read_write | copied), c.c_size_t(data.nbytes)
        memories[array] = opencl.create(
            "clCreateBuffer", device.context, *size, opencl.address(data)
        )
    for part in launch.sub_buffers:
        each = part.whole.element_bytes
        span = opencl.sizes([part.first * each, part.length * each])
        memories[part] = opencl.create(
            "clCreateSubBuffer", memories[part.whole], c.c_uint64(read_write), region, span
        )
    return memories


def size_and_value(argument, memories):
    if isinstance(argument, LocalList):
        return argument.length * argument.element_bytes, None
    if isinstance(argument, np.generic):
        return argument.nbytes, argument.tobytes()
    return c.sizeof(c.c_void_p), c.byref(memories[argument])


def simulate(kernel, launch):
    contents = {array: contents_of(array) for array in launch.arrays}
    memories = create_memories(kernel.device, launch, contents)
    for index, argument in enumerate(launch.arguments):
        size, value = size_and_value(argument, memories)
        opencl.call("clSetKernelArg", kernel.handle, index, c.c_size_t(size), value)
    kernel.launch(launch.items, launch.group)
    for array, data in contents.items():
        span = c.c_size_t(0), c.c_size_t(data.nbytes), opencl.address(data)
        opencl.call(
            "clEnqueueReadBuffer", kernel.device.queue, memories[array], 1, *span, 0, None, None
        )
    print(END_OF_LAUNCH, end="", file=sys.stderr, flush=True)
    return {array.name: data.tobytes() for array, data in contents.items()}


def main():
    source, launches = pickle.load(sys.stdin.buffer)
    # What the kernels print must stay out of the reply.
    reply = os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    # The optimiser would remove faults, and the values that nothing uses.
    kernels = opencl.Device().build(source, "-cl-opt-disable")
    with reply:
        pickle.dump([simulate(kernels[launch.kernel], launch) for launch in launches], reply)


if __name__ == "__main__":
    main()
