"""Writes each fuzz target's first inputs, and its dictionary, into the given folder."""

import io
import json
import sys
from pathlib import Path

import numpy as np
from PIL import Image

from errors import test_device_diagnostics, test_diagnostics, test_value_diagnostics, test_xml
from golden.test_golden import CASES as GOLDEN_CASES
from run import test_packs
from run.all_cases import FEATURE_PROGRAMS
from support import blocks as b
from support.product import EXAMPLES, ROOT
from support.standard import PROGRAMS

FIXTURES = ROOT / "tests" / "fixtures"
WORDS = {
    "project": ["<?xml version='1.0' encoding='latin1'?>", "<!DOCTYPE", "<![CDATA[", "&#1;"],
    "pack": ["\\u0000", "\ufeff"],
    "data": "\ufeff \u2212 \xa0 \r\n n/a nan inf true sep= 1,234 1.234 1e39 <f16 >f2 |b1".split(
        " "
    ),
    "logs": ["error", "host.cpp:3:5:", "%s", "%%", "-1 1:x", "1 2:%s", "nan", "9" * 20],
}


def projects():
    yield from [*EXAMPLES, *sorted(FIXTURES.glob("*.xml"))]
    for programs in (GOLDEN_CASES, PROGRAMS, FEATURE_PROGRAMS, test_xml.CLEAN):
        yield from programs.values()
    for module in (test_diagnostics, test_device_diagnostics, test_value_diagnostics):
        for _, _, *blocks in module.ERRORS + module.WARNINGS:
            yield b.project(*blocks)
    yield test_packs.carrying(b.array("a", "int", 7), *test_packs.computation("a"))


def packs():
    yield test_packs.FIXTURE
    for block in test_packs.PACK["blocks"]:
        yield json.dumps({**test_packs.PACK, "blocks": [block]})


def data_files():
    yield from ["Title\n\nx,y\n1.5,-2\n3,4e2\n", '"1,5";2\r\n3;4\r\n', " 1 0\n# note\n0\t1"]
    yield "1\t2\n".encode("utf-16")
    values = np.arange(24).reshape(2, 3, 4) * 9
    for dtype, order in [("<f2", "C"), (">f8", "F"), ("<i4", "C"), ("?", "C"), ("g", "F")]:
        np.save(file := io.BytesIO(), values.astype(dtype, order))
        yield file.getvalue()
    picture = Image.fromarray(values.astype(np.uint8))
    deep = Image.fromarray(values[0].astype(np.int32) * 300)
    for each in [deep, picture.quantize(4), *map(picture.convert, ["RGBA", "RGB", "LA", "1"])]:
        each.save(file := io.BytesIO(), "png", compress_level=0)
        yield file.getvalue()


def data():
    # The first bytes ask for a matrix of int, of float3 and of bool.
    for file in data_files():
        yield from [bytes([array]) + as_bytes(file) for array in (49, 75, 44)]


def logs():
    yield "host.cpp: In function 'int main()':\nhost.cpp:3:5: error: expected ';'\n"
    yield "error: /tmp/x.cl:3:12 <Spelling=<kernel>:1:1>: unknown type name\n"
    yield "device - 0 0.000000 3\ncpulaunch - 3 0.250000 3\nsum"
    phrase = "3 27:Cannot read %s from %s: %s.-1 1:a-1 5:a.csv0 19:it holds no numbers"
    for padding in range(31):
        yield f"error bad-input 3 0.000000 {len(phrase)}\n{phrase}" + " " * padding


def as_bytes(seed):
    if isinstance(seed, Path):
        return seed.read_bytes()
    return seed.encode() if isinstance(seed, str) else seed


def write_seeds(folder):
    targets = {"project": projects(), "pack": packs(), "data": data(), "logs": logs()}
    for target, seeds in targets.items():
        (folder / target).mkdir(parents=True)
        for number, seed in enumerate(seeds):
            (folder / target / f"{number:04}").write_bytes(as_bytes(seed))
        words = ["".join(f"\\x{byte:02x}" for byte in word.encode()) for word in WORDS[target]]
        (folder / f"{target}.dict").write_text("".join(f'"{word}"\n' for word in words))


if __name__ == "__main__":
    write_seeds(Path(sys.argv[1]))
