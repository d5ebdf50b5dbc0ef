"""Writes each fuzz target's first inputs, and its dictionary, into the given folder."""

import io
import json
import struct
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
    "lesson": ["2000000000", "-", "0", ".5", "e-320", "null", "[]", "{}"],
    "data": "\ufeff \u2212 \xa0 \r\n n/a nan inf true sep= 1,234 1.234 1e39 <f16 >f2 |b1".split(" ")
    + ["|V4", "(2,)", "[(", ")]", "\\x", "<c8", "a.npy", "Exif", "Unnamed: 0", '"1"', "#2"],
    "logs": ["error", "host.cpp:3:5:", "%s", "%%", "-1 1:x", "1 2:%s", "nan", "9" * 20],
    "inspect": ["sum_groups", "\x7f" * 8, "\0" * 4],
}


def projects():
    # Without their indents, more of the examples fit in the largest input.
    yield from ("".join(map(str.lstrip, path.read_text().splitlines())) for path in EXAMPLES)
    yield from sorted(FIXTURES.glob("*.xml"))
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


def lessons():
    for file in [*sorted(ROOT.glob("lessons/*/lesson.json")), *FIXTURES.glob("*/lesson.json")]:
        yield json.dumps({**json.loads(file.read_text()), "toolbox": []})


def data_files():
    yield from ["Title\n\nx,y\n1.5,-2\n3,4e2\n", '"1,5";2\r\n3;4\r\n', " 1 0\n# note\n0\t1"]
    yield from [",0,1\n0,1.5,2\n1,3,4\n", ',x\n"a\nb",1\nTotal,1\n']
    yield from ['"x" "y"\n"1" 1.5 2\n"2" 3 4\n', "3.000;950\n;\n1;2"]
    yield from [f'{flag}who,x,2024\n"a, b",1.5,2\nc,3,4\n' for flag in ("", "=2024,x,#2\n")]
    yield "1\t2\n".encode("utf-16")
    values = np.arange(24).reshape(2, 3, 4) * 9
    for dtype, order in [("<f2", "C"), (">f8", "F"), ("<i4", "C"), ("?", "C"), ("g", "F")]:
        np.save(file := io.BytesIO(), values.astype(dtype, order))
        yield file.getvalue()
    for save in np.save, np.savez, np.savez_compressed:
        for each in values[0], values[0, 0] * 1j:
            save(file := io.BytesIO(), each)
            yield file.getvalue()
    np.savez(file := io.BytesIO(), b=[1], a=values[0])
    yield file.getvalue()
    picture = Image.fromarray(values.astype(np.uint8))
    deep = Image.fromarray(values[0].astype(np.int32) * 300)
    for each in [deep, picture.quantize(4), *map(picture.convert, ["RGBA", "RGB", "LA", "1"])]:
        each.save(file := io.BytesIO(), "png", compress_level=0)
        yield file.getvalue()
    for orientation, mode in [(1, "CMYK"), (3, "L"), (6, "RGB"), (7, "L")]:
        exif = Image.Exif()
        exif[0x112] = orientation
        options = {"exif": exif, "optimize": True, "progressive": orientation == 7}
        picture.convert(mode).save(file := io.BytesIO(), "jpeg", **options)
        yield file.getvalue()


def record_files():
    yield "at.s0,on,at.s1\n2.5,1,3\n4,0,5\n"
    for dtype in [
        np.dtype([("on", "?"), ("at", ">f8", 2)], align=True),
        [("at", [(("x", "s0"), "f4"), ("y", "f2"), ("padding0", "f4")]), ("on", "i2")],
        "?,f4,i8",
        "f4",
    ]:
        np.save(file := io.BytesIO(), np.ones((2, 3), dtype, "F"))
        yield file.getvalue()


def data():
    # The first bytes ask for a matrix of int, float3, bool or uchar4, and a list of float2.
    for file in data_files():
        yield from [bytes([array]) + as_bytes(file) for array in (49, 75, 44, 79, 20)]
    for file in record_files():
        yield b"\xff" + as_bytes(file)


def logs():
    yield "host.cpp: In function 'int main()':\nhost.cpp:3:5: error: expected ';'\n"
    yield "error: /tmp/x.cl:3:12 <Spelling=<kernel>:1:1>: unknown type name\n"
    yield "device - 0 0.000000 3\ncpulaunch - 3 0.250000 3\nsum"
    phrase = "3 27:Cannot read %s from %s: %s.-1 1:a-1 5:a.csv0 19:it holds no numbers"
    for padding in range(31):
        yield f"error bad-input 3 0.000000 {len(phrase)}\n{phrase}" + " " * padding


def fault_records():
    """runtime/common/checks.h has their layout. A race's facts are two stamps and an offset."""
    for site in range(40):
        for variety, facts in enumerate([(64, 64, 4), (1 << 29 | 2, 1 << 29 | 1 << 20, 8)]):
            yield struct.pack("<10I3q", 1, 5, 0, site, 1, variety, 3, 0, 0, site // 2, *facts)


def inspections():
    # A slab with one site's address and value, of which the site may want only one.
    for site in range(24):
        address, value = [2 * site + 1, 8, 0], [2 * site, 1]
        for records in [address, value, address + value, value[:1]]:
            slab = [12 + 3 * len(records), 99, 0, *[1] * 9, *records * 3]
            yield struct.pack(f"<B{3 + 2 * len(slab)}I", 0, 64, 1, 1, *slab, *slab)
    yield from (b"\2" + record for record in fault_records())
    yield struct.pack("<B2q", 1, 8, 4096) + b"sum_groups"
    yield struct.pack("<B15q", 3, 1, 2, 8, 8, 1, 0, 0, 0, 4, 4, 1, 1, 9, 9, 1) + b"sum_groups"
    yield from ["\4clFinish\0queue\0main", "\5clEnqueueReadBuffer\0main\0a\0001.5"]


def as_bytes(seed):
    if isinstance(seed, Path):
        return seed.read_bytes()
    return seed.encode() if isinstance(seed, str) else seed


def write_seeds(folder):
    targets = {"project": projects(), "pack": packs(), "data": data(), "logs": logs()}
    targets |= {"inspect": inspections(), "lesson": lessons()}
    for target, seeds in targets.items():
        (folder / target).mkdir(parents=True)
        for number, seed in enumerate(seeds):
            (folder / target / f"{number:04}").write_bytes(as_bytes(seed))
        words = ["".join(f"\\x{byte:02x}" for byte in word.encode()) for word in WORDS[target]]
        (folder / f"{target}.dict").write_text("".join(f'"{word}"\n' for word in words))


if __name__ == "__main__":
    write_seeds(Path(sys.argv[1]))
