"""Pictures in arrays of plain numbers, with Pillow as the reference."""

import base64
import io
import json
from urllib.parse import urlencode

import numpy as np
import pytest
from PIL import Image, ImageOps

from support import blocks as b
from support import host as h
from support.blocks import name as n
from support.product import reply_of
from support.server import serving

pytestmark = pytest.mark.sanitized

PIXELS = np.random.default_rng(1).integers(0, 256, (5, 7, 4), np.uint8)


def sized(name, kind, shape):
    return b.array(name, kind, shape, role="sized_input")


def size(name):
    return b.Block("size_declare", {"NAME": name, "TYPE": "int"}, VALUE=2)


PROJECT = b.project(
    *map(size, "hwn"),
    sized("rgb", "uchar", b.shape(n("h"), n("w"), 3)),
    sized("rgba", "short", b.shape(n("h"), n("w"), 4)),
    sized("same", "float", b.same_as("rgb")),
    b.array("plain", "uchar", b.shape(1, 1, 3), role="input"),
    sized("triples", "float", n("n") * 3),
    sized("quads", "uchar", n("h") * 4 * n("w")),
    sized("greys", "uchar", n("n")),
    b.array("volume", "uchar", b.shape(1, 1, 5), role="input"),
    h.picture("rgb"),
)


def as_in_pillow(path):
    picture = ImageOps.exif_transpose(Image.open(path))
    rgb, rgba = np.asarray(picture.convert("RGB")), np.asarray(picture.convert("RGBA"))
    reals = np.float32(rgb / 255)
    shaped = {"rgb": rgb, "rgba": rgba, "same": reals, "plain": rgb}
    return {**shaped, "triples": reals.ravel(), "quads": rgba.ravel()}


def saved_picture(path, mode):
    exif = Image.Exif()
    exif[0x112] = 6 if path.suffix == ".jpg" else 1
    Image.fromarray(PIXELS).convert(mode).save(path, exif=exif.tobytes())
    return path


@pytest.mark.parametrize(
    "file, mode", [("p.png", "RGB"), ("p.png", "RGBA"), ("p.png", "LA"), ("turned.jpg", "RGB")]
)
def test_numbers_take_a_pictures_channels(tmp_path, file, mode):
    path = saved_picture(tmp_path / file, mode)
    expected = as_in_pillow(path)
    flags = [f"--in={name}={path}" for name in [*expected, "greys"]]
    flags += [f"--out={name}={tmp_path / name}.npy" for name in [*expected, "greys"]]
    reply = reply_of("run", PROJECT, *flags)
    assert reply["ok"], reply["diagnostics"]
    for name, values in expected.items():
        np.testing.assert_array_equal(np.load(tmp_path / f"{name}.npy"), values, name)
    greys = np.asarray(ImageOps.exif_transpose(Image.open(path)).convert("L"))
    np.testing.assert_allclose(np.load(tmp_path / "greys.npy"), greys.ravel(), atol=1)
    assert ('"greys" gets as greys. To keep them' in reply["stderr"]) == (mode != "LA")
    assert ('"quads" gets as colours' in reply["stderr"]) == (mode == "LA")


def test_a_colour_file_of_grey_pixels_needs_no_note(tmp_path):
    Image.fromarray(PIXELS).convert("L").convert("RGB").save(tmp_path / "p.png")
    reply = reply_of("run", PROJECT, f"--in=greys={tmp_path}/p.png")
    assert (reply["ok"], reply["stderr"]) == (True, "")


def test_a_last_axis_is_saved_and_shown_as_colours(tmp_path):
    rgb = PIXELS[..., :3] // 2  # nothing may stretch it
    flags = []
    for name, values in {"rgb": rgb, "rgba": PIXELS, "same": rgb / 255}.items():
        np.save(tmp_path / f"{name}.npy", values)
        flags += [f"--in={name}={tmp_path / name}.npy", f"--out={name}={tmp_path / name}.png"]
    (shown,) = reply_of("run", PROJECT, *flags)["pictures"]
    np.testing.assert_array_equal(Image.open(io.BytesIO(base64.b64decode(shown["png"]))), rgb)
    for name, values in {"rgb": rgb, "rgba": PIXELS, "same": rgb}.items():
        np.testing.assert_array_equal(Image.open(tmp_path / f"{name}.png"), values, name)


@pytest.mark.parametrize("flag", ["--in", "--out"])
def test_another_last_size_is_no_picture(tmp_path, flag):
    path = saved_picture(tmp_path / "p.png", "RGB")
    reply = reply_of("run", PROJECT, f"{flag}=volume={path}")
    assert "whose last size is 3 or 4" in reply["diagnostics"][-1]["message"]


def test_a_preview_agrees_with_the_run(tmp_path):
    path = saved_picture(tmp_path / "p.png", "RGB")
    shapes = {name: [5, 7, values.size // 35] for name, values in as_in_pillow(path).items()}
    with serving(tmp_path) as server:
        stored = json.load(server.request("POST", "/api/inputs?name=p.png", path.read_bytes()))
        for name, shape in {**shapes, "greys": [5, 7], "volume": None}.items():
            query = urlencode({"stored": f"{name}={stored['id']}"})
            lines = server.request("POST", f"/api/preview?{query}", PROJECT).read().splitlines()
            reply = json.loads(lines[-1])
            assert (reply.get("shape"), "as greys" in reply["notes"]) == (shape, name == "greys")
