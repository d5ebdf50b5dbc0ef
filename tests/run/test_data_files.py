"""Files as people save them give the same array as clean ones, and bad ones a place and a cause."""

import csv
import io
import struct
import zlib

import numpy as np
import pytest
from PIL import Image

from support.data_files import npy
from support.png import GREY, GREY_ALPHA, PALETTE, RGB, RGBA, png
from support.product import example, reply_of

MATRIX = [[1.5, -2.0, 3.0], [4.0, 5.25, 600.0]]
SAMPLES = np.random.default_rng(1).integers(0, 65536, (9, 11, 4))
PIXELS = (SAMPLES >> 8).astype(np.uint8)
LUMA = [0.299, 0.587, 0.114]


def npy_that_claims(shape):
    file = io.BytesIO()
    np.lib.format.write_array_header_1_0(
        file, {"descr": "<f4", "fortran_order": True, "shape": shape}
    )
    return file.getvalue() + bytes(64)


def from_pillow(picture):
    file = io.BytesIO()
    picture.save(file, "png")
    return file.getvalue()


@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize("point", ".,")
@pytest.mark.parametrize("separator", ",;\t ")
def test_every_separator_with_every_mark_and_heading(read, separator, point, quoting):
    first, second = [[f"{value:g}".replace(".", point) for value in row] for row in MATRIX]
    for rows in (
        [first, second],
        [["x", "y", "z"], first, second],
        [["Run 7 of v1.2"], [""], ["x", "y (m)", "pm2.5"], first, [], second, ["", "", ""]],
    ):
        text = io.StringIO()
        csv.writer(text, delimiter=separator, quoting=quoting).writerows(rows)
        assert read("matrix", "in.csv", text.getvalue()).tolist() == MATRIX


CSV_FORMS = {
    "commas": "1.5,-2,3\n4,5.25,600\n",
    "spaces": "  1.5  -2 3 \n4 5.25 6e2",
    "tabs": "1.5\t-2\t3\n4\t5.25\t600\n",
    "semicolons and decimal commas": "1,5;-2;3\r\n4;5,25;600\r\n",
    "quoted decimal commas": '"1,5","-2","3"\n"4","5,25","600"\n',
    "title, header and empty rows": "Results 2024\n,,\nx,y,z\n1.5,-2,3\n\n4,5.25,600,\n,,\n",
    "byte-order mark and minus sign": "\ufeff1.5,\u22122,3\r4,5.25,600\r",
    "UTF-16": "1.5\t-2\t3\r\n4\t5.25\t600\r\n".encode("utf-16"),
    "UTF-16 with a minus sign": "\ufeff😀\n1.5,\u22122,3\n4,5.25,600".encode("utf-16-be"),
    "a header in a code page": "длина,вес,цена\n1.5,-2,3\n4,5.25,600\n".encode("cp1251"),
    "tabs among spaces": "1.5 -2\t3\n4\t\t5.25 600\n",
    "tabs after commas": "1.5,\t-2,\t3\n4,\t5.25,\t600\n",
    "no-break spaces": "1.5\xa0-2\xa03\n4\xa05.25\xa0600\n",
    "single quotes": "'1.5','-2','3'\n'4','5.25','600'\n",
    "an empty margin": ",,x,y,z\n,,1.5,-2,3\n,,4,5.25,600\n",
    "a title that starts with a digit": "2x3 matrix\n1.5,-2,3\n4,5.25,600\n",
    "a title with a date": "Saved,2024-01-05\n1.5,-2,3\n4,5.25,600\n",
    "a row of units": "x,y,z\n-,m,s\n1.5,-2,3\n4,5.25,600\n",
    "a comment from NumPy": "# 2 3\n1.5e+00 -2.0e+00 3.0e+00\n4.0e+00 5.25e+00 6.0e+02\n",
}


@pytest.mark.parametrize("form", CSV_FORMS)
def test_text_tables(read, form):
    assert read("matrix", "in.csv", CSV_FORMS[form]).tolist() == MATRIX


@pytest.mark.parametrize(
    "text",
    [
        *["1.5,2,3", "1,5;2;3", "1,5 2 3", "1.5\n2\n3\n", '"1,5"\n2\n3\n', "1,5;\n2;\n3;\n"],
        *['Title\n""\nvalue\n1.5\n2\n3\n', "Run 7\n\n1.5\n\n2\n3\n", "a,b,c\n1.5,2,3\n"],
    ],
)
def test_a_list_is_a_row_or_a_column(read, text):
    assert read("list", "in.txt", text).tolist() == [1.5, 2, 3]


@pytest.mark.parametrize(
    "text", ["3.125,950,12.500", "3.125 950.000 12.500", "3.125;950;12.5", "3.1250;950;12.500"]
)
def test_points_that_are_surely_decimal(read, text):
    assert read("list", "in.csv", text).tolist() == [3.125, 950, 12.5]


@pytest.mark.parametrize("text", ["TRUE\nFALSE\n1\n", "on\nTrue\nfalse\n1.0e+00\n"])
def test_truth_values_as_programs_spell_them(read, text):
    assert read("flags", "in.csv", text).tolist() == [True, False, True]


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("byte_order", "<>")
@pytest.mark.parametrize("dtype", "?bBhHiIqQefdg")
def test_npy_of_any_plain_type_and_order(read, dtype, byte_order, order):
    values = np.arange(-12 * dtype.islower(), 24)[:24].reshape(2, 3, 4)
    values = values.astype(np.dtype(dtype).newbyteorder(byte_order), order)
    np.testing.assert_array_equal(read("cube", "in.npy", npy(values)), values.astype(int))


@pytest.mark.parametrize("shape", [(3,), (1, 3), (3, 1)])
@pytest.mark.parametrize("version", [1, 2, 3])
def test_npy_of_any_version_as_a_list(read, version, shape):
    file = npy(np.reshape([1.5, 2, 3], shape), version=(version, 0))
    assert read("list", "in.npy", file).tolist() == [1.5, 2, 3]


@pytest.mark.parametrize(
    "array, dtype", [("list", np.float32), ("matrix", np.float64), ("huge", np.uint64)]
)
def test_csv_has_digits_enough_to_read_back_exactly(read, array, dtype):
    values = np.frombuffer(np.random.default_rng(3).bytes(8000), dtype)
    values = np.append(
        values[np.isfinite(values)], dtype([-0.0, np.inf] if dtype != np.uint64 else [])
    )
    values = values.reshape(-1, 1) if array == "matrix" else values
    text = read.saved(array, "in.npy", npy(values), "out.csv").decode()
    assert np.array([dtype(word) for word in text.split()]).tobytes() == values.tobytes()
    assert read(array, "in.csv", text).tobytes() == values.tobytes()


def assert_picture(read, file, colours):
    """`colours` holds red, green, blue and opacity, from 0 to 1."""
    grey = colours[..., :3] @ LUMA
    np.testing.assert_array_equal(read("rgba", "in.png", file), np.round(colours * 255))
    np.testing.assert_allclose(read("rgb", "in.png", file), colours[..., :3], rtol=1e-7)
    np.testing.assert_allclose(read("matrix", "in.png", file), grey, rtol=1e-14)
    np.testing.assert_allclose(read("grey", "in.png", file), grey * 255, atol=0.5)


@pytest.mark.parametrize("mode", ["RGBA", "RGB", "L", "LA", "P", "1"])
def test_pillows_pictures(read, mode):
    file = from_pillow(Image.fromarray(PIXELS).convert(mode))
    assert_picture(read, file, np.array(Image.open(io.BytesIO(file)).convert("RGBA")) / 255)


def test_pillows_16_bit_picture_keeps_its_precision(read):
    file = from_pillow(Image.fromarray(SAMPLES[..., 0].astype(np.uint16)))
    np.testing.assert_array_equal(read("matrix", "in.png", file), SAMPLES[..., 0] / 65535)


@pytest.mark.parametrize("interlaced", [False, True])
@pytest.mark.parametrize(
    "colour, depth",
    [(GREY, depth) for depth in (1, 2, 4, 8, 16)]
    + [(colour, depth) for colour in (GREY_ALPHA, RGB, RGBA) for depth in (8, 16)],
)
def test_every_depth_of_every_colour_type(read, colour, depth, interlaced):
    lanes = {GREY: [0], GREY_ALPHA: [0, 3], RGB: [0, 1, 2], RGBA: [0, 1, 2, 3]}[colour]
    samples = SAMPLES >> (16 - depth)
    colours = samples[..., [0, 1, 2, 3] if 1 in lanes else [0, 0, 0, 3]] / (2**depth - 1)
    if 3 not in lanes:
        colours[..., 3] = 1
    assert_picture(read, png(samples[..., lanes], colour, depth, interlaced), colours)


@pytest.mark.parametrize("depth", [1, 2, 4, 8])
def test_a_palette_with_transparency(read, depth):
    palette = np.random.default_rng(2).integers(0, 256, (2**depth, 4), np.uint8)
    palette[-1, 3] = 255
    indices = SAMPLES[..., 0] >> (16 - depth)
    chunks = {"PLTE": palette[:, :3].tobytes(), "tRNS": palette[:-1, 3].tobytes()}
    assert_picture(read, png(indices, PALETTE, depth, **chunks), palette[indices] / 255)


def test_a_transparent_grey(read):
    file = png(np.array([[0, 1, 3]]), GREY, 2, tRNS=struct.pack(">H", 1))
    assert read("rgba", "in.png", file).tolist() == [[[0, 0, 0, 255], [85, 85, 85, 0], [255] * 4]]


SAME_PICTURE = {
    "16 bits": png(PIXELS.astype(int) * 257, RGBA, 16),
    "linear gamma": png(PIXELS, RGBA, 8, gAMA=struct.pack(">I", 100000)),
    "a damaged profile": png(PIXELS, RGBA, 8, iCCP=b"p\0\0" + zlib.compress(bytes(200))),
}


@pytest.mark.parametrize("form", SAME_PICTURE)
def test_the_same_picture_gives_the_same_bits(read, form):
    for array in ("rgba", "rgb", "matrix", "grey"):
        clean = read(array, "in.png", png(PIXELS, RGBA, 8))
        np.testing.assert_array_equal(read(array, "in.png", SAME_PICTURE[form]), clean)
        notes = read.run(array, "in.png", SAME_PICTURE[form]).stderr.splitlines()
        assert ["as greys" in note for note in notes] == [True] * (array in ("matrix", "grey"))


@pytest.mark.parametrize("ending", ["png", "csv", "npy"])
@pytest.mark.parametrize("array", ["rgba", "rgb"])
def test_vectors_come_back_from_each_format(read, array, ending):
    file = read.saved(array, "in.png", png(PIXELS, RGBA, 8), f"out.{ending}")
    picture = Image.open(io.BytesIO(read.saved(array, f"in.{ending}", file, "out.png")))
    np.testing.assert_array_equal(picture, PIXELS[..., : len(array)])


WHOLE_PNG = png(PIXELS, RGBA, 8)
BAD_FILES = [
    ("matrix", "in.csv", "1,2\n3,oops\n", 'line 2, value 2 ("oops") is not a number'),
    ("matrix", "in.csv", "1,2\n3\n", "line 2 has 1 value(s), but line 1 has 2"),
    ("matrix", "in.csv", "1,,2\n", "is empty"),
    ("matrix", "in.csv", '"1,234",5\n', "may separate thousands"),
    ("matrix", "in.csv", "1.234;2,5\n", "may separate thousands"),
    ("grey", "in.csv", "1.000;2.000\n12.000;500\n", '("1.000") has a point that may separate'),
    ("ints", "in.csv", "500\n12.000\n", '("12.000") has a point that may separate'),
    ("matrix", "in.csv", "1,000\n2,500\n", '("000") starts with 0'),
    ("matrix", "in.csv", "Preis\n1,50\n2,05\n", '("05") starts with 0'),
    ("matrix", "in.csv", "x,y\n1,5,2,5\n3,5,4,5\n", "4 value(s), but line 1 has 2 (if the commas"),
    ("matrix", "in.csv", "x,y,z\nNA,4\n1,2,3\n", '("NA") is not a number'),
    ("matrix", "in.csv", "x,y\n12kg,oops\n1,2\n", '("12kg") is not a number'),
    ("list", "in.csv", "€5\n2\n3\n", '("€5") is not a number'),
    ("matrix", "in.csv", "just words\n", "no numbers"),
    ("list", "in.csv", "1O\n2\n", '("1O") is not a number'),
    ("list", "in.csv", "1,5\n2,5\n", "decimal commas"),
    ("list", "in.csv", "N/A\n2\n", '("N/A") is not a number'),
    ("list", "in.csv", "#DIV/0!\n2\n", '("#DIV/0!") is not a number'),
    ("list", "in.csv", "about 1.5\n2\n", '("about") is not a number'),
    ("list", "in.csv", "１\n2\n", '("１") is not a number'),
    ("list", "in.csv", '1\n""\n2\n', "line 2 is empty"),
    ("list", "in.csv", "1e39\n", "does not fit in the type float"),
    ("ints", "in.csv", "2.5\n", "not a whole number"),
    ("ints", "in.csv", "2147483648\n", "does not fit in the type int"),
    ("ints", "in.npy", npy([1.0, float("nan")]), "element 1 (NaN)"),
    ("list", "in.npy", npy([1j, 2]), "complex numbers, which take an array of float2"),
    ("list", "in.npy", npy([1.0, 2.0])[:-1], "cut off"),
    ("list", "in.npy", npy([1.0])[:20], "cut off"),
    ("list", "in.npy", "1,2,3,4,5,6,7,8", "not a NumPy"),
    ("matrix", "in.npy", npy([1.0]), "1 dimension(s), but the array has 2"),
    ("matrix", "in.csv", "oops,2\n3,4\n", 'line 1, value 1 ("oops") is not a number'),
    ("matrix", "in.csv", "oops 2 3\n4 5 6\n", 'line 1, value 1 ("oops")'),
    ("matrix", "in.csv", "oops 2 3 4\n4 5 6\n", 'line 1, value 1 ("oops")'),
    ("matrix", "in.csv", "1,5 2,5\n3,5 oops\n", 'line 2, value 2 ("oops")'),
    ("matrix", "in.csv", "1;2;x\n4,5,6\n", 'line 1, value 1 ("1;2;x")'),
    ("matrix", "in.csv", "$1,$2\n3,4\n", 'line 1, value 1 ("$1")'),
    ("matrix", "in.csv", "x,y\n1,2\nTotal,3\n", 'line 3, value 1 ("Total")'),
    ("matrix", "in.csv", "x,y,z\n1,2,\n3,4,\n", 'line 2, value 3 ("") is empty'),
    ("matrix", "in.csv", "x,y\n,1\n,2\n", 'line 2, value 1 ("") is empty'),
    ("list", "in.csv", ",1,2\n", 'line 1, value 1 ("") is empty'),
    ("matrix", "in.csv", ",1\n2,3\n", 'line 1, value 1 ("") is empty'),
    ("matrix", "in.csv", "1,2\n,\n3,4\n", "the cells on line 2 are all empty"),
    ("matrix", "in.csv", "x\ty\n1\t2\n\n\t\n3\t4\n", "the cells on line 4 are all empty"),
    ("matrix", "in.csv", '1;2\n"";""\n3;4\n', "the cells on line 2 are all empty"),
    ("matrix", "in.csv", "x,y\n,\n3,4\n", "the cells on line 2 are all empty"),
    ("list", "in.csv", "1;\n;\n3;\n", "the cells on line 2 are all empty"),
    ("list", "in.csv", "3.000;950;12.500", '("3.000") has a point that may separate thousands'),
    ("list", "in.csv", "950\n3.125\n12.500\n", '("3.125") has a point that may separate'),
    ("matrix", "in.tsv", "1\t950\n2\t12.500\n", '("12.500") has a point that may separate'),
    ("list", "in.npy", npy([1.0, 2.0]) + bytes(8), "8 more bytes than the shape in its header"),
    ("list", "in.npy", npy([1.0]) + npy([2.0]), "or holds several arrays"),
    ("list", "in.npy", npy(np.zeros(0)) + bytes(8), "8 more bytes than the shape"),
    ("matrix", "in.csv", "1 600,5\n2 700,5\n", '("1 600") is not a number'),
    ("matrix", "in.csv", "1\xa0600\n2\xa0700\n", '("1\xa0600") is not a number'),
    ("matrix", "in.csv", "1,600 2,700\n", "may separate thousands"),
    ("list", "in.csv", "1,5\n2\n", "line 2 has 1 value(s), but line 1 has 2 (if the commas are"),
    ("list", "in.csv", 'value\n""\n2\n', "line 2 is empty"),
    ("list", "in.csv", '1\n2"5"\n', 'line 2, value 1 ("2"5"") is not a number'),
    ("list", "in.csv", '1\n"2.5\n', 'line 2, value 1 (""2.5") is not a number'),
    ("list", "in.csv", "1,2,3\n4,5,6\n", "it has 2 rows of 3 numbers"),
    ("list", "in.csv", b"PK\x03\x04\x14\x00\x06\x00", "a binary file"),
    ("list", "in.csv", "1\n2\n".encode("utf-16-le"), "UTF-16 without a byte-order mark"),
    ("list", "in.csv", "1\n23".encode("utf-16")[:-1], "its UTF-16 is damaged or cut off"),
    ("huge", "in.csv", "1\n-1\n", 'line 2, value 1 ("-1") does not fit in the type ulong'),
    ("flags", "in.csv", "1\n2\n", 'line 2, value 1 ("2") is neither 0 nor 1'),
    ("flags", "in.npy", npy([True, True])[:-1] + b"\2", "element 1 (2) is neither 0 nor 1"),
    ("ints", "in.npy", npy([2**63 - 1]), "element 0 (9223372036854775807) does not fit"),
    ("grey", "in.npy", npy([[1, 2, 3], [4, 5, 6.5]]), "element [1, 2] (6.5) is not a whole"),
    ("list", "in.npy", npy(np.longdouble(["1e400"])), "(1e+400) does not fit in the type float"),
    ("list", "in.npy", npy(["1"]), "not plain numbers"),
    ("list", "in.npy", npy(np.zeros(1, "i4,f4")), "not plain numbers"),
    ("list", "in.npy", npy_that_claims((2**40,)), "damaged or too large"),
    ("list", "in.npy", npy_that_claims((1,) * 65), "damaged or too large"),
    ("cube", "in.npy", npy_that_claims((2**30, 2**30, 16)), "fewer elements than its header"),
    ("small", "in.png", png(np.array([[1, 2], [200, 3]]), GREY, 8), "row 1, column 0, the value"),
    ("list", "in.png", WHOLE_PNG, "a picture goes into a matrix"),
    (
        "rgba",
        "in.png",
        png(PIXELS, RGBA, 8, claims=(10**6, 10**6)),
        "more than 268435456 pixels",
    ),
    ("rgba", "in.png", png(PIXELS, RGBA, 8, claims=(16000, 16000)), "fewer elements than its"),
    ("rgba", "in.png", WHOLE_PNG[:99] + b"?" + WHOLE_PNG[100:], "not a whole PNG"),
    *[("rgba", "in.png", WHOLE_PNG[:length], "not a whole PNG") for length in (0, 8, 40, 120)],
]


@pytest.mark.parametrize(
    "array, file, contents, words", BAD_FILES, ids=[case[3] for case in BAD_FILES]
)
def test_a_bad_file_is_refused_with_place_and_cause(read, array, file, contents, words):
    read.assert_refused(array, file, contents, words)


@pytest.mark.parametrize(
    "array, file, contents, words",
    [
        ("list", "in.csv", "", "in.csv is empty"),
        ("list", "in.csv", "1\n\n3\n", "line 2 of in.csv has no value"),
        ("list", "in.csv", "\nvalue\n3\n", "line 2 of in.csv is no row of numbers"),
        ("matrix", "in.csv", "0,1\n2.5,3.0\n", "line 1 of in.csv counts as data"),
        ("grey", "in.png", png(SAMPLES, RGBA, 16), "in.png has 16 bits a channel"),
    ],
    ids=["empty", "gap", "heading", "numbered columns", "rounded"],
)
def test_what_may_surprise_is_noted(read, array, file, contents, words):
    done = read.run(array, file, contents)
    assert done.returncode == 0 and words in done.stderr


@pytest.mark.parametrize(
    "name, shapes, words",
    [
        ("vector_add", {"ope1": 3, "ope2": 2}, 'the same as that of "ope1", which is 3'),
        ("matrix_sum", {"a": (2, 3), "b": (3, 2)}, 'the same as that of "a", which is 2 x 3'),
        ("matmul_naive", {"a": (2, 3), "b": (2, 3)}, "as many columns as b has rows"),
        ("matmul_tiled", {"a": (2, 3), "b": (2, 3)}, "as many columns as b has rows"),
    ],
)
def test_the_examples_refuse_shapes_that_disagree(name, shapes, words, tmp_path):
    for array, shape in shapes.items():
        np.savetxt(tmp_path / f"{array}.txt", np.ones(shape))
    flags = [f"--in={array}={array}.txt" for array in shapes]
    reply = reply_of("run", example(name), *flags, cwd=tmp_path)
    (found,) = reply["diagnostics"]
    assert (reply["status"], reply["stdout"]) == (1, "")
    assert found["block"] and words in found["message"]
