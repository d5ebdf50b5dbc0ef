"""Writes the kinds of PNG that Pillow cannot: every depth of every colour type, and interlaced."""

import struct
import zlib

import numpy as np

GREY, RGB, PALETTE, GREY_ALPHA, RGBA = 0, 2, 3, 4, 6
# The first row and column of each pass, and its steps.
ADAM7 = [(0, 0, 8, 8), (0, 4, 8, 8), (4, 0, 8, 4), (0, 2, 4, 4), (2, 0, 4, 2), (0, 1, 2, 2)]
ADAM7 += [(1, 0, 2, 1)]


def chunk(name, body):
    return struct.pack(">I", len(body)) + name + body + struct.pack(">I", zlib.crc32(name + body))


def packed(row, depth):
    bits = row.reshape(-1, 1) >> np.arange(depth)[::-1] & 1
    return b"\0" + np.packbits(bits).tobytes()


def png(samples, colour, depth, interlaced=False, claims=None, **chunks):
    """`claims` is a false number of rows and columns. `chunks` go before the samples."""
    rows, columns = claims or samples.shape[:2]
    passes = [samples[y::dy, x::dx] for y, x, dy, dx in ADAM7] if interlaced else [samples]
    lines = [packed(row.astype(int), depth) for part in passes if part.size for row in part]
    chunks = {
        "IHDR": struct.pack(">IIBBBBB", columns, rows, depth, colour, 0, 0, interlaced),
        **chunks,
        "IDAT": zlib.compress(b"".join(lines), level=0),
        "IEND": b"",
    }
    return b"\x89PNG\r\n\x1a\n" + b"".join(chunk(key.encode(), chunks[key]) for key in chunks)
