"""JPEG, .npz and complex .npy files, against Pillow and NumPy."""

import io
import zipfile

import numpy as np
import pytest
from PIL import Image, ImageOps

from support.data_files import npy

PIXELS = np.random.default_rng(1).integers(0, 256, (21, 34, 3), np.uint8)
ORIENTATION = 0x112


def jpeg(mode="RGB", **options):
    file = io.BytesIO()
    Image.fromarray(PIXELS).convert(mode).save(file, "jpeg", **options)
    return file.getvalue()


def assert_as_in_pillow(read, file, name="in.jpg"):
    picture = ImageOps.exif_transpose(Image.open(io.BytesIO(file)))
    colours = np.array(picture.convert("RGB"))
    np.testing.assert_array_equal(read("photo", name, file), colours)
    np.testing.assert_array_equal(read("rgba", name, file), picture.convert("RGBA"))
    np.testing.assert_array_equal(read("rgb", name, file), np.float32(colours / 255))
    np.testing.assert_allclose(read("grey", name, file), picture.convert("L"), atol=1)


@pytest.mark.parametrize("endian", "<>")
@pytest.mark.parametrize("orientation", range(10))
def test_a_photo_stands_as_its_exif_says(read, orientation, endian):
    exif = Image.Exif()
    exif.endian = endian
    exif.update({0x10F: "A camera", ORIENTATION: orientation})
    assert_as_in_pillow(read, jpeg(exif=exif.tobytes()))


@pytest.mark.parametrize("progressive", [False, True])
@pytest.mark.parametrize("mode, subsampling", [("L", -1), ("RGB", 0), ("RGB", 1), ("RGB", 2)])
def test_every_kind_of_jpeg(read, mode, subsampling, progressive):
    assert_as_in_pillow(read, jpeg(mode, subsampling=subsampling, progressive=progressive))


@pytest.mark.parametrize("name", ["IN.JPEG", "in.png"])
def test_a_photo_is_known_by_its_contents(read, name):
    assert_as_in_pillow(read, jpeg() + b"a phone's video", name)


def npz(save=np.savez, *unnamed, **named):
    file = io.BytesIO()
    save(file, *unnamed, **named)
    return file.getvalue()


@pytest.mark.parametrize("save", [np.savez, np.savez_compressed])
def test_an_archive_gives_the_member_of_that_name_or_its_only_one(read, save):
    values = np.asfortranarray(np.random.default_rng(2).random((300, 700), np.float32))
    for file in npz(save, a=[1], matrix=values, z=[2]), npz(save, values), npz(save, x=values):
        np.testing.assert_array_equal(read("matrix", "in.npz", file), values)


@pytest.mark.parametrize("dtype", ["<c8", ">c8", "<c16", "G"])
def test_complex_numbers_are_pairs(read, dtype):
    values = (np.arange(6) - 0.5j * np.arange(6) ** 2).astype(dtype)
    pairs = np.stack([values.real, values.imag], -1)
    assert read("pairs", "in.npy", npy(values)).tolist() == pairs.tolist()
    assert read("pairs", "in.npy", npy(values[None])).tolist() == pairs.tolist()
    assert read("matrix", "in.npz", npz(z=values)).tolist() == pairs.tolist()
    by_columns = npy(np.asfortranarray(values.reshape(2, 3)))
    assert read("flat", "in.npy", by_columns).tolist() == pairs.ravel().tolist()


@pytest.mark.parametrize("order", "CF")
def test_a_conversion_that_takes_several_pieces(read, order):
    values = np.random.default_rng(3).integers(0, 2**40, (500, 400)).copy(order)
    values[300, 7] = 2**62 + 1
    np.testing.assert_array_equal(read("matrix", "in.npy", npy(values)), values.astype(float))
    assert read("huge", "in.npy", npy(values.ravel())).tolist() == values.ravel().tolist()
    values[values > 0] = 1
    values[499, 398] = 2**31
    read.assert_refused("grey", "in.npy", npy(values), "element [499, 398] (2147483648) does not")


def zip_of(**files):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return file.getvalue()


def claiming(side):
    file = jpeg()
    at = file.index(b"\xff\xc0") + 5
    return file[:at] + side.to_bytes(2, "big") * 2 + file[at + 4 :]


ARCHIVE = npz(list=np.arange(100.0))
BAD_FILES = [
    ("rgba", "in.jpg", jpeg("CMYK"), "CMYK, for print; save it as RGB"),
    ("rgba", "in.jpg", jpeg()[:-200], "not a whole JPEG file (Premature end"),
    ("rgba", "in.jpg", jpeg(progressive=True)[:-100], "not a whole JPEG file (Premature end"),
    ("rgba", "in.jpg", jpeg()[:-200] + b"\xff\xd9", "not a whole JPEG file (Corrupt"),
    ("rgba", "in.jpg", jpeg()[:100], "not a whole JPEG"),
    ("rgba", "in.jpg", b"", "not a whole JPEG"),
    ("rgba", "in.jpg", b"<html>", "Not a JPEG file"),
    ("rgba", "in.jpg", claiming(60000), "more than 268435456 pixels"),
    ("rgba", "in.jpg", claiming(16000), "fewer elements than its header"),
    ("list", "in.jpg", jpeg(), "a picture goes into a matrix"),
    ("list", "in.npz", npz(x=[1], y=[2]), '2 arrays ("x", "y"), and none is called "list"'),
    ("list", "in.npz", npz(), "it holds no array"),
    ("list", "in.npz", zip_of(sheet="1,2"), "it holds no array"),
    ("list", "in.npz", ARCHIVE[:-30], "not a whole .npz file (it is cut off)"),
    ("list", "in.npz", ARCHIVE[:500] + b"?" + ARCHIVE[501:], "CRC error"),
    ("list", "in.npz", npz(list=np.array([None])), "not plain numbers"),
    ("points", "in.npy", npy([1j] * 3), "complex numbers, which take"),
    ("matrix", "in.npy", npy([[1j, 2]]), "complex numbers, which take"),
]


@pytest.mark.parametrize("case", BAD_FILES, ids=lambda case: case[3])
def test_a_bad_file_is_refused_by_its_cause(read, case):
    read.assert_refused(*case)


@pytest.mark.parametrize("name", ["out.jpg", "out.npz"])
def test_they_are_not_written(read, name):
    done = read.run("list", "in.csv", "1\n", name)
    assert done.returncode == 2 and "only read" in done.stderr


@pytest.mark.parametrize(
    "array, text, words",
    [
        ("matrix", "0 0.5\n1 2\n", "note: out.png is rescaled: black is 0 and white is 2."),
        ("grey", "3 7\n", "note: out.png is rescaled: black is 3 and white is 7."),
        ("rgb", "0 0.5 2\n", 'note: out.png is clipped: "rgb" goes from 0 to 2,'),
        ("matrix", "0 0.5\n0.25 0.75\n", ""),
        ("grey", "0 7 255\n", ""),
    ],
)
def test_a_saved_picture_says_when_its_values_changed(read, array, text, words):
    done = read.run(array, "in.txt", text, "out.png")
    assert done.returncode == 0 and done.stderr.startswith(words) and (words or not done.stderr)
