"""Times a complete check against its peer, and an ordinary run against an unchecked one.

Usage, from tests/: python3 -m bench.checks [--device gpu] peer | examples [NAME...]
"""

import argparse
import re
import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from support.product import example, execute, generate, reply_of

ROUNDS = 3
SIDE, SIMULATED_SIDE, LENGTH = 512, 64, 2**22
LEAST_RATIO = 200
ALLOWED_FACTOR, ALLOWED_SECONDS = 1.5, 1

# Parameters, or for an input array its shape and type.
REAL_SIZES = {
    "bfs": {"n": 2000},
    "blur": {"photo": ((1080, 1920, 4), np.uint8)},
    "device_query": {},
    "heat": {"size": 1024, "steps": 1000},
    "histogram": {"n": 2**26},
    "julia": {"width": 1280, "height": 720, "frames": 23},
    "life": {"board": ((1024, 1024), np.int32), "steps": 500},
    "mandelbrot": {"width": 1920, "height": 1080, "limit": 1000},
    "matmul_naive": {"rows": 1024, "inner": 1024, "cols": 1024},
    "matmul_tiled": {"rows": 1024, "inner": 1024, "cols": 1024},
    "matrix_sum": {"rows": 2048, "cols": 2048},
    "nbody": {"n": 4096, "steps": 30},
    "particles": {"n": 2**20, "steps": 200},
    "pattern_edges": {"picture": ((1080, 1920), np.float32)},
    "pattern_matmul": {"side": 1024},
    "pattern_scan": {"n": 2**21},
    "pattern_sort": {"n": 2**21},
    "pattern_statistics": {"n": 2**24},
    "pattern_sum": {"n": 2**26},
    "pi": {"slices": 2**28},
    "ray_caster": {"width": 1920, "height": 1080, "rings": 256},
    "reduction": {"n": 2**25},
    "running_average": {"values": ((2**21,), np.float32)},
    "task_parallel": {"n": 2**18},
    "vector_add": {"n": 2**20},
}
# Its work grows with the square of its size.
CPU_SIZES = {**REAL_SIZES, "running_average": {"values": ((2**16,), np.float32)}}


def settings(**values):
    return [f"--set={name}={value}" for name, value in values.items()]


def square(side):
    return settings(rows=side, inner=side, cols=side)


def timed_run(name, *flags, env=None):
    """The seconds that the whole command takes, and its reply."""
    began = time.perf_counter()
    reply = reply_of("run", example(name), "--max-output=500", "--timeout=280", *flags, env=env)
    assert reply["ok"], reply["diagnostics"]
    return time.perf_counter() - began, reply


def empty_caches(folder):
    return {"XDG_CACHE_HOME": tempfile.mkdtemp(dir=folder)}


def oclgrind_seconds(folder):
    """For the launch alone: the time of the smallest product is taken off."""
    generate(example("matmul_tiled"), folder)
    assert execute(["make"], cwd=folder).returncode == 0

    def seconds(side):
        began = time.perf_counter()
        done = execute(["oclgrind", "--data-races", "./program", *square(side)], cwd=folder)
        assert (done.returncode, done.stderr) == (0, ""), done.stderr
        return time.perf_counter() - began

    return statistics.median(seconds(SIMULATED_SIDE) - seconds(1) for _ in range(ROUNDS))


def against_oclgrind(folder, device):
    simulated = oclgrind_seconds(folder / "export")
    scaled = simulated * (SIDE / SIMULATED_SIDE) ** 3
    print(f"Oclgrind: {simulated:.2f} s at side {SIMULATED_SIDE}, so {scaled:.0f} s at {SIDE}")
    times = {"with empty caches": [], "run again": []}
    for _ in range(ROUNDS):
        env = empty_caches(folder)
        for seconds in times.values():
            seconds.append(
                timed_run("matmul_tiled", "--checked", device, *square(SIDE), env=env)[0]
            )
    ratios = [scaled / statistics.median(seconds) for seconds in times.values()]
    for title, ratio in zip(times, ratios):
        print(f"--checked, {title}: {scaled / ratio:.2f} s, {ratio:.0f} times the rate")
    floor = statistics.median(
        timed_run("matmul_tiled", "--unchecked", device, *square(SIDE), env=empty_caches(folder))[0]
        for _ in range(ROUNDS)
    )
    print(f"--unchecked, with empty caches: {floor:.2f} s, {scaled / floor:.0f} times the rate")
    return min(ratios) >= LEAST_RATIO


def against_racecheck(folder, device):
    cases = {"matmul_tiled": square(SIDE), "reduction": settings(n=LENGTH)}
    for name in cases:
        generate(example(name), folder / name)
    shutil.copy(Path(__file__).with_name("racecheck.cu"), folder)
    built = execute(["nvcc", "-O3", "-arch=native", "racecheck.cu", "-o", "peer"], cwd=folder)
    assert built.returncode == 0, built.stderr
    done = execute(["compute-sanitizer", "--tool", "racecheck", "./peer", SIDE, LENGTH], cwd=folder)
    assert done.returncode == 0 and "0 hazards" in done.stdout, done.stdout
    is_met = True
    for (name, flags), peer in zip(
        cases.items(), re.findall(r"ms (\S+)", done.stdout), strict=True
    ):
        replies = [timed_run(name, "--checked", device, *flags)[1] for _ in range(ROUNDS)]
        ours = statistics.median(reply["check"]["shadowed_ms"] for reply in replies)
        bare = statistics.median(reply["launches"][0]["ms"] for reply in replies)
        ratio = float(peer) / ours
        print(
            f"{name}: {bare:.3f} ms, shadowed {ours:.3f} ms, racecheck {peer} ms, {ratio:.0f} times"
        )
        is_met &= ratio >= LEAST_RATIO
    return is_met


def flags_for(sizes, folder):
    flags = []
    for key, value in sizes.items():
        if isinstance(value, tuple):
            shape, kind = value
            np.save(
                folder / f"{key}.npy", np.random.default_rng(1).integers(0, 2, shape).astype(kind)
            )
            flags.append(f"--in={key}={folder / key}.npy")
        else:
            flags += settings(**{key: value})
    return flags


def against_unchecked(folder, device, names):
    """Each run starts with empty caches, so that building the checked forms counts."""
    is_met = True
    print("example: unchecked s, ordinary s, allowed s; kernels' ms unchecked, ordinary")
    sizes = CPU_SIZES if device.endswith("cpu") else REAL_SIZES
    for name in names or sizes:
        flags = [device, *flags_for(sizes[name], folder)]
        (bare, first), (ordinary, second) = [
            timed_run(name, *flags, *more, env=empty_caches(folder))
            for more in (["--unchecked"], [])
        ]
        allowed = ALLOWED_FACTOR * bare + ALLOWED_SECONDS
        kernels = [sum(each["ms"] for each in reply["launches"]) for reply in (first, second)]
        left_out = " ".join(each["reason"] for each in second["check"]["left_out"])
        print(
            f"{name}: {bare:.2f}, {ordinary:.2f}, {allowed:.2f};",
            f"{kernels[0]:.1f}, {kernels[1]:.1f}",
            left_out,
            "" if ordinary <= allowed else "TOO SLOW",
            flush=True,
        )
        is_met &= ordinary <= allowed
    return is_met


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--device", default="cpu", choices=["cpu", "gpu"])
    parser.add_argument("part", choices=["peer", "examples"])
    parser.add_argument("names", nargs="*")
    options = parser.parse_args()
    device = f"--device={options.device}"
    with tempfile.TemporaryDirectory() as scratch:
        if options.part == "examples":
            return against_unchecked(Path(scratch), device, options.names)
        against_peer = against_oclgrind if options.device == "cpu" else against_racecheck
        return against_peer(Path(scratch), device)


if __name__ == "__main__":
    sys.exit(not main())
