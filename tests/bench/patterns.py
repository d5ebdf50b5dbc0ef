"""Times each pattern beside its peers. It needs CLBlast and OpenBLAS, and for a GPU, PyTorch.

Usage, from tests/: python3 -m bench.patterns [--device SPEC]
"""

import os
import shutil
import statistics
import sys
import tempfile
from pathlib import Path

from support import blocks as b
from support import patterns as p
from support.blocks import name as n
from support.product import execute, generate

PROJECT = b.project(
    *[b.array(name, "float", 1) for name in ("values", "out", "total")],
    *[b.array(name, "float", b.shape(1, 1)) for name in "abc"],
    p.set_all("out", p.each("x", "values", n("x") * 2 + 1)),
    p.reduce("total", "values"),
    p.scan("out", "values"),
    p.sort("out", "values", n("x")),
    p.transpose("c", "a"),
    p.product("c", "a", "b"),
)

# A pattern, its peer, and how many times as fast it is to be. A sum moves half a copy's bytes.
TARGETS = {
    "gpu": [
        ("map", "copy", 0.97),
        ("sum", "PyTorch sum", 1),
        ("sum", "CLBlast sum", 1.25),
        ("scan", "PyTorch scan", 0.9),
        ("sort", "PyTorch sort", 0.7),
        ("transpose", "matrix copy", 0.85),
        ("product", "CLBlast product", 1.3),
        ("product", "cuBLAS product", 0.8),
    ],
    "cpu": [
        ("map", "copy", 0.9),
        ("sum", "half a copy", 0.8),
        ("scan", "std::inclusive_scan", 1),
        ("sort", "std::sort", 3),
        ("transpose", "CLBlast transpose", 1),
        ("product", "CLBlast product", 4),
        ("product", "OpenBLAS product", 0.7),
    ],
}
ODD_SIDES = [(f"{name}, one less", name, 1 / 1.2) for name in ("transpose", "product")]


def time_pytorch():
    import torch

    def time(work):
        def once():
            start, end = (torch.cuda.Event(enable_timing=True) for _ in range(2))
            start.record()
            for _ in range(10):
                work()
            end.record()
            end.synchronize()
            return start.elapsed_time(end) / 10

        return statistics.median([once() for _ in range(10)][1:])

    torch.backends.cuda.matmul.allow_tf32 = False
    values, matrix = torch.rand(1 << 28, device="cuda"), torch.rand(4096, 4096, device="cuda")
    return {
        "PyTorch sum": time(values.sum),
        "PyTorch scan": time(lambda: values.cumsum(0)),
        "PyTorch sort": time(values[: 1 << 26].sort),
        "cuBLAS product": time(lambda: matrix @ matrix),
    }


def time_program(folder):
    generate(PROJECT, folder)
    shutil.copy(Path(__file__).with_suffix(".cpp"), folder / "host.cpp")
    flags = ["CPPFLAGS=-Iruntime", "LDLIBS=-lclblast -lopenblas"]
    for command in [["make", "-s", f"-j{os.cpu_count()}", *flags], ["./program", *sys.argv[1:]]]:
        done = execute(command, cwd=folder)
        assert done.returncode == 0, done.stdout + done.stderr
    (kind, device), *rows = [line.split("\t") for line in done.stdout.splitlines()]
    print(device)
    return kind, {name: float(ms) for name, ms in rows}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        kind, times = time_program(Path(scratch))
    times |= time_pytorch() if kind == "gpu" else {"half a copy": times["copy"] / 2}
    is_met = True
    for name, peer, target in TARGETS[kind] + ODD_SIDES:
        ratio = times[peer] / times[name]
        print(f"{name} {times[name]:.3f} ms, {peer} {times[peer]:.3f} ms:", end=" ")
        print(f"{ratio:.2f} times as fast (target {target:.2f})" + "  MISSED" * (ratio < target))
        is_met &= ratio >= target
    sys.exit(not is_met)
