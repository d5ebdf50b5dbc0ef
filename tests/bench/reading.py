"""Times the reading of data files against NumPy and Pillow, in turns.

The program reads its own clock around the array, so that building and starting it do not count.
Nor does starting Python. Each peer must give the same elements.

Usage, from tests/: python3 -m bench.reading [WORD...], for the cases that have one of the words
"""

import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from support import blocks as b
from support.blocks import name as n
from support.product import execute, generate, output_of

ROUNDS = 7
VALUES = 10**7
HEIGHT, WIDTH = 3000, 4000
ARRAYS = {"reals": "float", "wholes": "int", "rgb": "uchar3", "rgba": "uchar4", "grey": "float"}
PROJECT = b.project(
    b.declare("start", b.Block("clock")),
    *[b.array(name, kind, b.shape(1, 1), role="input") for name, kind in ARRAYS.items()],
    b.show(b.Block("clock") - n("start")),
)
RANDOM = np.random.default_rng(1)


def write_text(form, columns=10, scale=1, lead="", **options):
    def write(path):
        values = RANDOM.random((VALUES // columns, columns)) * scale
        np.savetxt(path, values, lead + ",".join([form] * columns), comments="", **options)

    return write


def text(dtype="f4", **options):
    return lambda path: np.loadtxt(path, dtype, delimiter=",", ndmin=2, **options)


def write_numpy(save, dtype):
    return lambda path: save(path, RANDOM.random((4096, 8192)).astype(dtype))


def write_photo(mode, orientation=1):
    """Smooth shapes under a little noise, which pack about as a photograph does."""

    def write(path):
        shapes = Image.fromarray(RANDOM.integers(0, 248, (30, 40, 3), np.uint8))
        smooth = np.minimum(shapes.resize((WIDTH, HEIGHT), Image.BICUBIC), 247).astype(np.uint8)
        photo = Image.fromarray(smooth + RANDOM.integers(0, 8, smooth.shape, np.uint8))
        exif = Image.Exif()
        exif[0x112] = orientation
        options = {"quality": 90, "exif": exif} if path.suffix == ".jpg" else {}
        photo.convert(mode).save(path, **options)

    return write


def pixels(path):
    return np.asarray(Image.open(path))


def upright(path):
    return np.asarray(ImageOps.exif_transpose(Image.open(path)))


def only_member(path):
    return np.load(path)["arr_0"]


# The array, the file's ending, what writes it, the peer, and further flags.
CASES = {
    "CSV, 10 columns of reals": ("reals", "csv", write_text("%.6f"), text()),
    "CSV, 1 column of reals": ("reals", "csv", write_text("%.6f", 1), text()),
    "CSV, 19 digits": ("reals", "csv", write_text("%.18e"), text()),
    "CSV of whole numbers": ("wholes", "csv", write_text("%d", scale=1000), text("i4")),
    "CSV with labels, CRLF": (
        *("reals", "csv"),
        write_text("%.3f", scale=100, lead="a b,", header="who" + ",x" * 10, newline="\r\n"),
        text(skiprows=1, usecols=range(1, 11)),
        "--columns=reals=2,3,4,5,6,7,8,9,10,11",
    ),
    ".npy, 128 MB": ("reals", "npy", write_numpy(np.save, "f4"), np.load),
    ".npy, doubles to floats": (
        *("reals", "npy", write_numpy(np.save, "f8")),
        lambda path: np.load(path).astype("f4"),
    ),
    ".npz, stored": ("reals", "npz", write_numpy(np.savez, "f4"), only_member),
    ".npz, compressed": ("reals", "npz", write_numpy(np.savez_compressed, "f4"), only_member),
    "PNG, RGB": ("rgb", "png", write_photo("RGB"), pixels),
    "PNG, RGBA": ("rgba", "png", write_photo("RGBA"), pixels),
    "PNG, grey to floats": (
        *("grey", "png", write_photo("L")),
        lambda path: pixels(path) / np.float32(255),
    ),
    "PNG, RGB to grey floats": (
        *("grey", "png", write_photo("RGB")),
        lambda path: np.asarray(Image.open(path).convert("F")) / np.float32(255),
    ),
    "JPEG": ("rgb", "jpg", write_photo("RGB"), pixels),
    "JPEG, turned": ("rgb", "jpg", write_photo("RGB", 6), upright),
}


def seconds_of(read, path):
    start = time.perf_counter()
    read(path)
    return time.perf_counter() - start


def measure(folder, array, ending, write, peer, *flags):
    """The least time of each, since other work on the machine only ever adds."""
    path = folder / f"in.{ending}"
    write(path)
    flags = [f"--in={array}={path}", *flags]
    saved = execute([folder / "program", *flags, f"--out={array}={folder}/out.npy"])
    assert saved.returncode == 0, saved.stderr
    np.testing.assert_allclose(np.load(folder / "out.npy"), peer(path), rtol=3e-7)
    readers = [
        lambda: seconds_of(peer, path),
        lambda: float(output_of(PROJECT, *flags)),
        lambda: float(execute([folder / "program", *flags]).stdout),
    ]
    return np.min([[reader() for reader in readers] for _ in range(ROUNDS)], axis=0) * 1000


def main():
    slower = []
    with tempfile.TemporaryDirectory() as scratch:
        generate(PROJECT, Path(scratch))
        assert execute(["make", "-C", scratch]).returncode == 0
        print(f"{'ms':26} {'peer':>6} {'run':>6} {'export':>6}")
        for title, case in CASES.items():
            if sys.argv[1:] and not any(word in title for word in sys.argv[1:]):
                continue
            peer, run, export = measure(Path(scratch), *case)
            print(f"{title:26} {peer:6.0f} {run:6.0f} {export:6.0f}", flush=True)
            slower += [title] if max(run, export) > peer else []
    return f"Slower than the peer: {'; '.join(slower)}" if slower else 0


if __name__ == "__main__":
    sys.exit(main())
