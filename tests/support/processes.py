"""Finds the processes of a job, and waits for things without timing them."""

import time
from pathlib import Path


def eventually(condition):
    deadline = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return result


def read_about(process, file):
    try:
        return Path(f"/proc/{process}/{file}").read_bytes()
    except OSError:
        return b""


def living_parents():
    """Each process that has not ended, with its parent."""
    fields = {
        int(entry.name): read_about(entry.name, "stat").rpartition(b")")[2].split()
        for entry in Path("/proc").glob("[0-9]*")
    }
    return {pid: int(stat[1]) for pid, stat in fields.items() if stat and stat[0] != b"Z"}


def descendants(process):
    parents, found = living_parents(), {process}
    while more := {pid for pid, parent in parents.items() if parent in found} - found:
        found |= more
    return found - {process}


def programs_under(process):
    """The processes of its runs, without its builder and compilers."""
    return {p for p in descendants(process) if b"BLOCKCL_MEMORY" in read_about(p, "environ")}


def have_ended(processes):
    return not processes & living_parents().keys()
