"""Imports every .cl file under a folder, and compares each kernel with its regenerated form.

    imports.py prepare SOURCES PAIRS    needs blockcl and Clang
    imports.py sizes SOURCES            prints each kernel's starter host, and checks a run of it
    imports.py compare PAIRS [SIDE]     needs only NumPy and a device; SIDE is the problem's size

import_launches.json says how to launch the kernels whose sizes cannot be guessed. In it, N is SIDE.
DEVICE=TEXT picks the device whose name holds that text.
"""

import collections
import json
import os
import re
import subprocess
import sys
import time
from pathlib import Path

import numpy as np

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from support.imports import device, doubts_of, imported, kernel_of, raw_notes  # noqa: E402
from support.opencl import random_array  # noqa: E402
from support.product import CLANG, reply_of  # noqa: E402

LAUNCHES = json.loads((Path(__file__).parent / "import_launches.json").read_text())
PARSE = [CLANG, "-x", "cl", "-cl-std=CL1.2", "--target=spir64", "-w", "-fsyntax-only"]
SECONDS = 0.3
SIZE_FAULTS = {"out-of-bounds", "bad-size", "launch-size", "requirement"}


def distinct_and_accepted(sources):
    paths = {path.read_bytes(): path for path in sorted(sources.rglob("*.cl"), reverse=True)}
    return paths, [p for p in sorted(paths.values()) if not subprocess.run([*PARSE, p]).returncode]


def judge_sizes(path, kernel):
    """A guess without a doubt is at fault if its own host makes the kernel leave an array."""
    reply = imported(path, "--kernel", kernel)
    if "launches" not in reply or doubts_of(reply):
        found = "unsure"
    else:
        ran = reply_of("run", reply["xml"], "--timeout=20")
        codes = {item["code"] for item in ran["diagnostics"] if item["severity"] == "error"}
        found = "FAULT" if codes & SIZE_FAULTS else "sure"
    sizes = [f"{each['global']} in {each['local'] or 'any'}" for each in reply.get("launches", [])]
    sizes += [f"{each['name']}={each['size']}" for each in reply.get("buffers", [])]
    print(f"{found:7}{path.name}:{kernel}", *sizes, sep="  ", flush=True)
    return found


def report_sizes(sources):
    accepted = distinct_and_accepted(sources)[1]
    names = {path: reply_of("import", path, "-o", "-")["kernels"] for path in accepted}
    kernels = [(path, name) for path in accepted for name in names[path]]
    print(dict(collections.Counter(judge_sizes(*each) for each in kernels)))


def prepare(sources, folder):
    folder.mkdir(parents=True, exist_ok=True)
    paths, accepted = distinct_and_accepted(sources)
    with_raw = 0
    for path in accepted:
        reply = imported(path)
        again = kernel_of(reply["xml"])
        subprocess.run([*PARSE, "-"], input=again.encode(), check=True)
        with_raw += bool(raw_notes(reply))
        print(*raw_notes(reply), sep="\n", end="\n" * bool(raw_notes(reply)))
        pair = {"original": path.read_text(errors="replace"), "again": again}
        name = str(path.relative_to(sources)).replace("/", "_")
        (folder / f"{name}.json").write_text(json.dumps(pair))
    print(f"{len(paths)} different files, {len(accepted)} accepted, {with_raw} with raw blocks")


def launch_of(label, name, source, side):
    body = re.split(r"\bkernel\s+void\b", source.split(f" {name}(")[1])[0]
    launch = {"global": ["N", "N"] if "_id(1)" in body else ["N"], "local": [], "room": "4 * N * N"}
    values = {}
    for rule in LAUNCHES:
        if re.search(rule["match"], label):
            launch.update(rule)
            values.update(rule.get("values", {}))

    def worked_out(formula):
        return eval(str(formula), {"N": side})

    sizes = [[worked_out(size) for size in launch[key]] for key in ("global", "local")]
    return *sizes, worked_out(launch["room"]), {k: worked_out(v) for k, v in values.items()}


def arguments_for(kernel, room, values, side):
    rng, arguments = np.random.default_rng(1), []
    for parameter in kernel.parameters:
        lane, lanes = parameter.element
        value = values.get(parameter.name)
        if parameter.type.startswith("image"):
            arguments.append(random_array(rng, values.get("pixel", "f4"), (side, side, 4)))
        elif parameter.space == "private":
            default = 0.25 if lane[0] == "f" else side
            arguments.append(np.full(lanes, default if value is None else value, lane))
        elif isinstance(value, list):
            arguments.append(np.resize(np.array(value, lane), room))
        else:
            count = {"local": 4096 // lanes, "constant": 1024}.get(parameter.space, room)
            arguments.append(random_array(rng, lane, count * (lanes if count != room else 1)))
    return arguments


def time_ratio(kernels, arguments, items, group):
    """The second kernel's median time over the first's, launched in turns on the same memory."""
    memories = kernels[0].bind(arguments)
    kernels[1].bind(arguments, memories)
    times, end = [[], []], time.time() + SECONDS
    while len(times[0]) < 6 or (time.time() < end and len(times[0]) < 400):
        for index in (0, 1, 1, 0):
            times[index].append(kernels[index].launch(items, group))
    kernels[0].release(memories)
    return np.median(times[1]) / np.median(times[0]), np.median(times[0])


def verdict(kernels, arguments, items, group):
    first, repeated, again = (kernels[i].run(arguments, items, group).values() for i in (0, 0, 1))

    def agree(results):
        return all(np.array_equal(a, b, a.dtype.kind == "f") for a, b in zip(first, results))

    return "same" if agree(again) else "DIFFERS" if agree(repeated) else "racy"


def compare_file(path, side):
    pair = json.loads(path.read_text())
    extra = "".join(
        rule.get("append", "") for rule in LAUNCHES if re.search(rule["match"], path.name)
    )
    originals, copies = (device().build(pair[key] + extra) for key in ("original", "again"))
    for name, original in originals.items():
        label = f"{path.stem}:{name}"
        items, group, room, values = launch_of(
            label, name, re.sub(r"\s+\(", "(", pair["original"]), side
        )
        kernels = original, copies[name]
        # A typedef hides a type from the driver's list of parameters, and the copy has none.
        for theirs, ours in zip(original.parameters, copies[name].parameters):
            theirs.type = ours.type
        arguments = arguments_for(original, room, values, side)
        found = verdict(kernels, arguments, items, group)
        ratio, seconds = time_ratio(kernels, arguments, items, group)
        print(f"{found:8}{ratio:6.3f} {seconds * 1e3:10.4f} ms  {label[-70:]}", flush=True)


if __name__ == "__main__":
    if sys.argv[1] == "prepare":
        prepare(Path(sys.argv[2]), Path(sys.argv[3]))
    elif sys.argv[1] == "sizes":
        report_sizes(Path(sys.argv[2]))
    elif Path(sys.argv[2]).is_file():
        compare_file(Path(sys.argv[2]), int(sys.argv[3]))
    else:
        print(device().name)
        # A process each, since a kernel that is launched wrongly can end it.
        for pair_path in sorted(Path(sys.argv[2]).glob("*.json")):
            command = [sys.executable, __file__, "compare", pair_path, *(sys.argv[3:] or ["256"])]
            # CUDA's loader cuts OCL_ICD_FILENAMES short in place, but not in Python's copy.
            if subprocess.run(command, env=os.environ).returncode:
                print("FAILED", pair_path.name, flush=True)
