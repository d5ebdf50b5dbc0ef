"""Imports OpenCL C with the real binary, and compares what comes back with the source."""

import functools
import tempfile
from pathlib import Path

import numpy as np

from support.opencl import Device, random_array
from support.product import generate, reply_of

ITEMS, GROUP = 32, 8
device = functools.cache(Device)


def imported(source, *flags):
    """The reply to an import that must succeed. `source` is a path or text."""
    reply = reply_of("import", source, "-o", "-", *flags)
    assert reply["status"] == 0, reply["diagnostics"]
    return reply


def kernel_of(project):
    with tempfile.TemporaryDirectory() as folder:
        return generate(project, Path(folder))[1]


def regenerated(source, *flags):
    return kernel_of(imported(source, *flags)["xml"])


def raw_notes(reply):
    return [item["message"] for item in reply["diagnostics"] if item["code"] == "kept-raw"]


def doubts_of(reply):
    codes = "guessed-size", "launch-size"
    return [item for item in reply["diagnostics"] if item["code"] in codes]


def random_arguments(kernel, rng):
    """Buffers have room for 64 elements for each work-item."""
    arguments = []
    for parameter in kernel.parameters:
        lane, lanes = parameter.element
        shape = lanes * (1 if parameter.space == "private" else 64 * ITEMS)
        if parameter.type.startswith("image"):
            lane, shape = "u4" if "bytes" in parameter.name else "f4", (ITEMS, ITEMS, 4)
        arguments.append(random_array(rng, lane, shape))
    return arguments


def assert_same_results(source, again, options=""):
    """Every kernel of the two texts leaves the same bits, and changes something."""
    originals, copies = device().build(source, options), device().build(again)
    assert originals and originals.keys() == copies.keys()
    for name, original in originals.items():
        arguments = random_arguments(original, np.random.default_rng(len(name)))
        expected = original.run(arguments, [ITEMS], [GROUP])
        actual = copies[name].run(arguments, [ITEMS], [GROUP])
        before = {each.name: array for each, array in zip(original.parameters, arguments)}
        assert any(array.tobytes() != before[key].tobytes() for key, array in expected.items())
        for (key, wanted), found in zip(expected.items(), actual.values(), strict=True):
            bits = f"u{wanted.itemsize}"
            differs = np.flatnonzero(wanted.view(bits) != found.view(bits))
            assert differs.size == 0, (
                name,
                key,
                differs[:8],
                wanted.flat[differs[:8]],
                found.flat[differs[:8]],
            )


def input_flags(folder, inputs):
    """Saves each array as a .npy file."""
    for name, array in inputs.items():
        np.save(folder / f"{name}.npy", array)
    return [f"--in={name}={folder}/{name}.npy" for name in inputs]


def run_with(project, folder, inputs, output, *flags):
    """The array that a run which must succeed leaves."""
    path = folder / "result.npy"
    ran = reply_of("run", project, *input_flags(folder, inputs), f"--out={output}={path}", *flags)
    assert ran["ok"], ran["diagnostics"]
    return np.load(path)
