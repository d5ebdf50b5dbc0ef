#!/usr/bin/env python3
"""Times particles in each layout beside a hand-written kernel, and each layout of each of
ray_caster's arrays. Every result is compared with that of aos. BLOCKCL names another binary."""

import argparse
import collections
import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
BLOCKCL = os.environ.get("BLOCKCL", ROOT / "build" / "blockcl")
COMPILE = ["g++", "-std=c++17", "-ffp-contract=off", "-Wno-psabi"]

LAYOUTS = ["aos", "soa", "soa16"]
ARRAYS = ["rays", "hits", "nodes", "triangles"]
STEP, CAST = "compute_particles_2", "cast_rays"
WARM_UP, ROUNDS = 3, 21
SIZES = {
    "gpu": {"n": 2**24, "width": 2560, "height": 1600, "rings": 256},
    "cpu": {"n": 2**22, "width": 480, "height": 300, "rings": 256},
}


def execute(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    if done.returncode != 0:
        sys.exit(f"{' '.join(map(str, command))}\n{done.stderr}")
    return done


def edit(path, pattern, replacement):
    text, count = re.subn(pattern, lambda _: replacement, path.read_text(), flags=re.S)
    assert count == 1, (path, pattern)
    path.write_text(text)


def generate_particles(folder, variant):
    layout = variant if variant in LAYOUTS else "soa16"
    source = ROOT / "examples" / "particles.xml"
    execute(BLOCKCL, "generate", source, "-o", folder, f"--set=layout={layout}")
    if variant not in LAYOUTS:
        by_hand = (HERE / "particles_by_hand.cl").read_text()
        edit(folder / "kernel.cl", rf"__kernel void {STEP}\(.*?\n}}\n", by_hand)


def generate_ray_caster(folder, choices):
    xml = (ROOT / "examples" / "ray_caster.xml").read_text()
    for array in ARRAYS:
        start = rf'(>{array}</field>\s*<field name="TYPE">\w+</field>\s*<field name="LAYOUT">)\w+'
        xml, count = re.subn(start, rf"\g<1>{choices.get(array, 'aos')}", xml)
        assert count == 1, array
    execute(BLOCKCL, "generate", "-", "-o", folder, input=xml)
    launch = f'bcl::launch("{CAST}"'
    again = f"for (int round = 0; round < {WARM_UP + ROUNDS}; round++, next_ray.at(0) = 0) "
    edit(folder / "host.cpp", re.escape(launch), again + launch)


def build(folders):
    """They share one build of the runtime, whose speed is not what is timed."""
    runtime = folders[0] / "runtime"
    sources = [*runtime.glob("*.cpp"), HERE / "launch_times.cpp"]
    objects = [runtime / f"{source.stem}.o" for source in sources]

    def compile_one(source, target):
        execute(*COMPILE, "-O1", "-I", runtime, "-c", source, "-o", target)

    def link(folder):
        libraries = ["-Wl,--wrap=clEnqueueNDRangeKernel", "-lOpenCL", "-pthread"]
        execute(*COMPILE, "-O2", "host.cpp", *objects, *libraries, "-o", "program", cwd=folder)

    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        list(pool.map(compile_one, sources, objects))
        list(pool.map(link, folders))


Run = collections.namedtuple("Run", "times result kind device printed")


def run(folder, device, output, **settings):
    path = folder / "result.npy"
    flags = [f"--set={name}={value}" for name, value in settings.items()]
    flags += [f"--out={output}={path}", *([f"--device={device}"] if device else [])]
    done = execute(folder / "program", *flags, cwd=folder)
    launches = [line.split("\t")[1:] for line in done.stderr.splitlines() if "launch\t" in line]
    times = collections.defaultdict(list)
    for kernel, milliseconds, *_ in launches:
        times[kernel].append(float(milliseconds))
    result = np.load(path)
    path.unlink()
    return Run(times, result, *launches[0][2:], done.stdout.splitlines()[-1])


def fastest(times):
    return min(times[WARM_UP:])


def time_particles(folders, device, n):
    print(f"\nparticles: {n} records of 64 bytes, best of {ROUNDS} steps")
    print(f"{'':10}{'ms':>10}{'GB/s':>10}{'x aos':>10}")
    times, expected = {}, None
    for variant, folder in folders.items():
        done = run(folder, device, "positions", n=n, steps=WARM_UP + ROUNDS)
        expected = done.result if expected is None else expected
        if not np.abs(done.result - expected).max() <= (0 if variant in LAYOUTS else 1e-5):
            sys.exit(f"{variant} gives other positions than aos")
        ms = times[variant] = fastest(done.times[STEP])
        print(f"{variant:10}{ms:10.3f}{2 * 64 * n / ms / 1e6:10.1f}{times['aos'] / ms:10.2f}")
    best = min(LAYOUTS, key=times.get)
    print(f"{best} takes {times[best] / times['by hand']:.3f} times as long as the one by hand")


def time_ray_caster(folders, device, **sizes):
    first = None
    for variant, folder in folders.items():
        done = run(folder, device, "image", **sizes)
        if first is None:
            first = done
            print(f"\nray_caster: {sizes['width']} x {sizes['height']} rays. {done.printed}")
            print(f"The other arrays are aos. Casting is the best of {ROUNDS}; the rest run once.")
            print(f"{'':18}{'cast ms':>10}{'x aos':>10}{'make rays':>12}{'shade':>10}")
        if not np.array_equal(done.result, first.result):
            sys.exit(f"{variant} gives another image than aos")
        ms = fastest(done.times[CAST])
        print(
            f"{variant:18}{ms:10.3f}{fastest(first.times[CAST]) / ms:10.2f}"
            f"{done.times['compute_rays'][0]:12.3f}{done.times['compute_image'][0]:10.3f}"
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--device", help="an index, cpu, gpu, or part of a name")
    device = parser.parse_args().device
    choices = {"all aos": {}}
    choices |= {f"{array} {each}": {array: each} for array in ARRAYS for each in LAYOUTS[1:]}
    with tempfile.TemporaryDirectory() as scratch:
        particles = {name: Path(scratch, name) for name in [*LAYOUTS, "by hand"]}
        casters = {name: Path(scratch, name) for name in choices}
        for name, folder in particles.items():
            generate_particles(folder, name)
        for name, folder in casters.items():
            generate_ray_caster(folder, choices[name])
        build([*particles.values(), *casters.values()])

        trial = run(particles["aos"], device, "positions")
        print(trial.device)
        sizes = dict(SIZES[trial.kind])
        time_particles(particles, device, sizes.pop("n"))
        time_ray_caster(casters, device, **sizes)


if __name__ == "__main__":
    main()
