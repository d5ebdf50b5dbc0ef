"""The reads of images that OpenCL leaves undefined for some samplers."""

import pytest

from support import blocks as b
from support import values as v
from support.blocks import Block, here, name as n
from support.diagnostics import assert_reported
from support.product import diagnostics_of

GIVEN = Block("sampler_parameter", {"NAME": "how"})


def programs(pixel, lane, sampler):
    """One for each way that a sampler can reach a read."""
    image = v.takes_image("picture", pixel=pixel)

    def read(how):
        return b.declare("p", here(v.pixel("picture", v.vector(f"{lane}2", 0, 0), how)))

    def kernel(*body, takes=(), gives=()):
        return [
            b.array("a", pixel, b.shape(2, 2)),
            b.launch("k", 1, n("a"), *gives),
            b.kernel("k", [image, *takes], *body),
        ]

    return {
        "directly": kernel(read(sampler)),
        "variables": kernel(b.declare("s", sampler), b.declare("t", n("s")), read("t")),
        "constant": [b.constant("S", sampler), *kernel(read("S"))],
        "function": [
            b.function("f", "void", [image, GIVEN], read("how")),
            *kernel(b.do("f", n("picture"), sampler)),
        ],
        "launch": [b.declare("s", sampler), *kernel(read("how"), takes=[GIVEN], gives=[n("s")])],
    }


BLENDED = v.sampler(blending="linear")


@pytest.mark.parametrize("way", programs("int4", "float", BLENDED))
@pytest.mark.parametrize(
    "words, pixel, lane, sampler",
    [
        ("cannot be blended", "uint4", "float", BLENDED),
        ("cannot be blended", "int4", "int", BLENDED),
        ("A position of whole numbers", "float4", "int", BLENDED),
        ("A position of whole numbers", "float4", "int", v.sampler("unit_repeat")),
    ],
)
def test_an_undefined_read_is_refused(way, words, pixel, lane, sampler):
    assert_reported("error", ("type-mismatch", words, *programs(pixel, lane, sampler)[way]))


@pytest.mark.parametrize(
    "pixel, lane, sampler",
    [
        ("float4", "float", BLENDED),
        ("uint4", "float", v.sampler("unit_repeat")),
        ("int4", "int", v.sampler()),
    ],
)
def test_the_other_reads_are_accepted(pixel, lane, sampler):
    for blocks in programs(pixel, lane, sampler).values():
        assert diagnostics_of(b.project(*blocks)) == []
