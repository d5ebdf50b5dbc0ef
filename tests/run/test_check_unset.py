"""Unset values are found wherever they lead, and do no harm where they are dropped."""

import pytest

from run.test_check_values import BOTH, GET, SET, codes_by_kernel, expected_codes, program_of
from run.test_checked import errors_of
from support import blocks as b
from support.imports import imported
from support.launches import with_host_blocks
from support.product import reply_of

pytestmark = pytest.mark.any_device

UNSET = "uninitialised"
THREE = "float4 v; v.xyz = (float3)(i, 1, 2);"
BYTES = "uchar4 c; c.xyz = (uchar3)(7);"
TILE = "local int4 t[64];"
CASES = {
    "divisor": ("int q = 8 / s[l]; if (zero) a[i] = q;", UNSET),
    "divisor_of_update": ("int q = 8; q /= s[l];", UNSET),
    "beside_a_race": ("int x; if (zero) x = 1; a[i] = x; f[0] = i;", f"race {UNSET}"),
    "by_a_race": (f"{TILE} t[l] = (int4)(l); int4 x = t[63 - l] + 1; f[i] = x.y;", "race"),
    "local_lane_used": ("int4 x = (int4)((int2)(i), s[l], 1); f[i] = x.z;", UNSET),
    "local_lane_dropped": ("int4 x = (int4)((int2)(i), s[l], 1); f[i] = x.y + x.w;", None),
    "lane_stored": ("int2 x; x = (int2)(s[l] + 1, i); ((global int2 *)f)[0] = x * 0;", UNSET),
    "part_loaded": (f"if (l < 3) {SET} {BOTH} int4 x = vload4(0, s); f[i] = x.z;", None),
    "part_loaded_and_used": (f"if (l < 3) {SET} {BOTH} int4 x = vload4(0, s); f[i] = x.w;", UNSET),
    "part_to_local": (f"{TILE} int4 x; x.x = i; t[l] = x * 2; f[i] = t[l].x;", None),
    "nothing_to_local": (f"{TILE} int4 x; t[l] = x * 2;", UNSET),
    "length_of_four": (f"{THREE} f[i] = length(v);", UNSET),
    "length_of_three": (f"{THREE} f[i] = length(v.xyz);", None),
    "normalized": (f"{THREE} f[i] = normalize(v).x;", UNSET),
    "cross_of_the_set": (f"{THREE} f[i] = length(cross(v, v.yzxw));", None),
    "cross_of_the_unset": (f"{THREE} f[i] = cross(v, v.wyzx).y;", UNSET),
    "first_three": (f"{THREE} f[i] = length(as_float3(v));", None),
    "selected_away": (f"{THREE} f[i] = length(select(v, (float4)(0), (int4)(0, 0, 0, -1)));", None),
    "selecting": ("int2 x; f[i] = select((int2)(1), (int2)(2), x).y;", UNSET),
    "some_bytes": (f"{BYTES} uint word = as_uint(c); f[i] = word & 255;", None),
    "some_bytes_stored": (f"{BYTES} f[i] = as_int(c);", UNSET),
    "no_bytes": ("uchar4 c; int word = as_int(c); f[i] = word;", UNSET),
    "field_dropped": ("Pair p, q; p.second = i; q = p; f[i] = q.second;", None),
    "field_used": ("Pair p, q; p.second = i; q = p; f[i] = q.first;", UNSET),
    "padding_copied": ("Pair p, q = {1, i}; p = q; f[i] = ((char *)&p)[3] * zero;", None),
    "long_field": ("Bag p, q; p.items[3] = p.count = i; q = p; f[i] = q.items[3];", None),
    "after_a_long_field": ("Bag p, q; p.items[3] = i; q = p; f[i] = q.count;", UNSET),
}

# A compiler may make anything of these, and a loop may never end.
TESTED = "if ({}) f[i] = 1; else a[i] = 2;"
STEERING = {
    "number": "int x;" + TESTED.format("x"),
    "array": "int x[2];" + TESTED.format("x[0]"),
    "local": TESTED.format("s[l]"),
    "function": "f[i] = guess_step();",
    "step": "int step; if (i) step = 1; for (int k = 0; k < 9; k += step) f[i] = k;",
    "step_around_barriers": (
        f"int step; for (int k = 0; k < 9; k += step) {{ {SET} {BOTH} {GET} {BOTH} }}"
    ),
}


def test_each_kernel_gets_its_verdict():
    assert codes_by_kernel(CASES) == expected_codes(CASES)


@pytest.mark.parametrize("name", STEERING)
def test_a_launch_that_an_unset_value_steers_ends_with_just_that_finding(name):
    xml, _ = program_of({f"by_{name}": (STEERING[name], UNSET)})
    assert [each["code"] for each in errors_of(reply_of("run", xml))] == [UNSET]


def test_a_complete_check_says_that_it_ends_at_an_endless_launch():
    xml, _ = program_of({"endless": (STEERING["step"], UNSET)})
    reply = reply_of("run", xml, "--checked")
    assert {each["code"] for each in errors_of(reply)} == {UNSET, "check-incomplete"}
    assert not reply["check"]["complete"]


@pytest.mark.parametrize("lanes, codes", [("xyz", []), ("xyw", [UNSET])])
def test_a_position_in_a_volume_needs_just_three_lanes(lanes, codes):
    source = f"""kernel void view(read_only image3d_t volume, global float *out) {{
        int4 at; at.{lanes} = (int3)(1);
        out[0] = read_imagef(volume, at).x; }}"""
    xml = with_host_blocks(
        imported(source)["xml"],
        b.array("volume", "float4", b.shape(2, 2, 2)),
        b.array("out", "float", 1),
        b.launch("view", 1, b.name("volume"), b.name("out")),
    )
    reply = reply_of("run", xml, "--checked")
    assert [each["code"] for each in errors_of(reply)] == codes
    assert reply["check"]["complete"]
