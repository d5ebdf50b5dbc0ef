"""Every signature in the catalogue compiles and runs, on each side that has it.

Each type is tried as a number and in one vector width, which rotates. ALL_WIDTHS=1 tries them all.
"""

import itertools
import os
import random
import re
import xml.etree.ElementTree as ElementTree

import numpy as np
import pytest

from run.all_cases import FEATURE_PROGRAMS
from run.test_pictures_and_files import FILE_BLOCKS
from support import blocks as b
from support import catalogue
from support import values as v
from support.blocks import Block, name as n
from support.builtins import DTYPES, bits_in, evaluate, to_half
from support.product import EXAMPLES, compile_kernel_strictly, generate, lines_of, output_of
from support.random_terms import REALS, type_name
from support.standard import PROGRAMS

WIDTHS = [2, 3, 4, 8, 16]
ROUNDS = 6
KINDS = {
    "real": REALS,
    "integer": [kind for kind in DTYPES if kind not in REALS],
    "number": list(DTYPES),
}


def integer_type(bits, signed):
    return ("" if signed else "u") + {8: "char", 16: "short", 32: "int", 64: "long"}[bits]


def slot_type(word, kind, lanes):
    """The lane type and the lanes that a word of a signature stands for."""
    mask = integer_type(bits_in(kind), True)
    if word == "bool" or (word == "test" and lanes == 1):
        return "bool", 1
    if word == "wider":
        return integer_type(2 * bits_in(kind), not kind.startswith("u")), lanes
    if word in ("picks", "picked"):
        return "u" + mask if word == "picks" else kind, {2: 8, 4: 2, 8: 16, 16: 4}[lanes]
    real = "float" if bits_in(kind) == 32 else "double"
    derived = {"intn": "int", "realn": real, "unsigned": "u" + mask, "mask": mask, "test": mask}
    return derived.get(word, kind), 1 if word == "lane" else lanes


def signatures_of(kind, is_wanted):
    """Yields a function, the words of its signature, and a number of lanes."""
    turn = itertools.count(list(DTYPES).index(kind))
    for function in catalogue.functions().values():
        for overload in function.get("overloads", [function]):
            words = re.findall(r"[&\w*]+", overload["signature"])
            classes = [KINDS[word] for word in words if word in KINDS]
            if (
                not classes
                or kind not in overload.get("types", classes[0])
                or not is_wanted(overload)
            ):
                continue
            allowed = overload.get("lanes", [1, *WIDTHS])
            wide = [lanes for lanes in allowed if lanes > 1]
            chosen = [1, wide[next(turn) % len(wide)]] if wide else [1]
            for lanes in allowed:
                if lanes in chosen or os.environ.get("ALL_WIDTHS"):
                    yield function["name"], words, lanes


def is_on_both_sides(overload):
    return "host" in overload and "device" in overload


def moves_vectors(overload):
    return overload.get("device", "").startswith(("vload", "vstore"))


def draw(rng, name, word, kind):
    """One lane of an argument, within what the function defines."""
    if word == "intn":
        return rng.choice([-3, -2, 1, 2, 3, 4])
    if kind in REALS:
        odd = [np.nan, np.inf, 0.0, 1.5] if name.startswith("is") else []
        sign = 1 if name.startswith(("native_", "half_")) else rng.choice([1, 1, -1])
        size = rng.uniform(0.1, 0.45) + rng.choice([0, 0.5, 1, 2])
        return float(DTYPES[kind](rng.choice([sign * size] * 4 + odd)))
    limits = np.iinfo(DTYPES[kind])
    low, high = int(limits.min) + (name == "abs"), int(limits.max)
    if name.endswith("24"):
        low, high = max(low, -30000), 30000
    return rng.choice(
        [low, high, 0, rng.randint(max(low, -9), 9), *[rng.randint(low, high) for _ in range(4)]]
    )


def draw_arguments(rng, name, slots):
    arguments = [
        [draw(rng, name, word, kind) for _ in range(lanes)] for word, (kind, lanes) in slots
    ]
    # The two limits must be in order.
    first = {"clamp": 1, "smoothstep": 0}.get(name)
    if first is not None:
        arguments[first : first + 2] = map(
            list, zip(*map(sorted, zip(*arguments[first : first + 2])))
        )
    return arguments


def call_block(name, arguments):
    for entry in catalogue.entries().values():
        meaning = entry["meaning"]
        is_offered = any(
            name == value for part in catalogue.parts(entry) for _, value in part.get("options", [])
        )
        if meaning.get("function") == name or (
            meaning.get("function") == "$FUNCTION" and is_offered
        ):
            return Block(
                entry["type"],
                {"FUNCTION": name} if is_offered else {},
                **dict(zip(meaning["operands"], arguments)),
            )
    raise AssertionError(f"No block calls {name}.")


class Tables:
    """A matrix for each type, with a row for each argument or result, and a column a round."""

    def __init__(self, prefix):
        self.prefix = prefix
        self.rows = {}

    def add(self, kind, lanes, row):
        rows = self.rows.setdefault((kind, lanes), [])
        rows.append(row)
        return b.element(self.name(kind, lanes), len(rows) - 1, n("round"))

    def name(self, kind, lanes):
        return f"{self.prefix}_{type_name(kind, lanes)}"

    def declarations(self, role="array"):
        return [
            b.array(self.name(*key), type_name(*key), b.shape(len(rows), ROUNDS), role=role)
            for key, rows in self.rows.items()
        ]

    def flags(self, flag, folder):
        return [f"{flag}={self.name(*key)}={folder}/{self.name(*key)}.npy" for key in self.rows]


def add_call(rng, kind, signature, inputs, sides):
    """Returns the statement that makes this call for each side."""
    name, words, lanes = signature
    types = [slot_type(word.lstrip("&"), kind, lanes) for word in words]
    given = [(word, slot) for word, slot in zip(words[1:], types[1:]) if word[0] != "&"]
    rounds = [draw_arguments(rng, name, given) for _ in range(ROUNDS)]
    arguments = [
        inputs.add(*slot, [each[i] for each in rounds]) for i, (_, slot) in enumerate(given)
    ]
    results = list(zip(*[evaluate(name, kind, each) for each in rounds]))
    if words[0] == "test" and lanes > 1:
        results[0] = -np.array(results[0], int)
    is_truth = types[0][0] == "bool"
    statements = []
    for side in sides:
        stored = [side.add(*types[-1], (name, results[1]))] if len(results) > 1 else []
        value = call_block(name, arguments + stored)
        target = side.add(*(("int", 1) if is_truth else types[0]), (name, results[0]))
        statements.append(v.put(target, "=", b.cast(value, "int") if is_truth else value))
    return statements


def assert_close(name, where, kind, got, expected):
    expected = np.array(expected, DTYPES[kind]).reshape(got.shape)
    if kind not in REALS or name in ("nextafter", "bitselect", "select"):
        np.testing.assert_array_equal(got, expected, err_msg=f"{name} on {where}")
        return
    is_rough = name.startswith(("native_", "half_", "fast_"))
    tolerance = 2e-3 if is_rough else 32 * np.finfo(DTYPES[kind]).eps
    np.testing.assert_allclose(
        got, expected, rtol=tolerance, atol=tolerance, err_msg=f"{name} on {where}"
    )


@pytest.mark.any_device
@pytest.mark.toolchain
@pytest.mark.parametrize("kind", DTYPES)
@pytest.mark.sample(12)
def test_functions_of_both_sides(kind, tmp_path, monkeypatch):
    # Optimising hundreds of calls would take half of the test's time.
    monkeypatch.setenv("CXXFLAGS", os.environ.get("CXXFLAGS", "-O0"))
    rng = random.Random(kind)
    inputs, sides = Tables("in"), [Tables("host"), Tables("device")]
    calls = [
        add_call(rng, kind, each, inputs, sides) for each in signatures_of(kind, is_on_both_sides)
    ]
    for key, rows in inputs.rows.items():
        data = np.array(rows, DTYPES[key[0]])
        np.save(tmp_path / f"{inputs.name(*key)}.npy", data if key[1] > 1 else data[..., 0])
    xml = b.project(
        *inputs.declarations("input"),
        *[block for side in sides for block in side.declarations()],
        b.count("round", 0, ROUNDS, *[call[0] for call in calls]),
        b.parallel("round", ROUNDS, *[call[1] for call in calls]),
    )
    output_of(
        xml,
        *inputs.flags("--in", tmp_path),
        *[flag for side in sides for flag in side.flags("--out", tmp_path)],
        "--timeout=280",
    )
    for side in sides:
        for key, rows in side.rows.items():
            for got, (name, expected) in zip(
                np.load(tmp_path / f"{side.name(*key)}.npy"), rows, strict=True
            ):
                assert_close(name, side.name(*key), key[0], got, expected)
    generate(xml, tmp_path / "code")
    compile_kernel_strictly(tmp_path / "code")


@pytest.mark.any_device
@pytest.mark.toolchain
@pytest.mark.parametrize("kind", DTYPES)
@pytest.mark.sample(10)
def test_loads_and_stores(kind, tmp_path):
    """Each moves vector number 1, so that its step shows too."""
    data = (np.arange(32) * 3.3 + 0.1 if kind in REALS else np.arange(32) * 3).astype(DTYPES[kind])
    data[::2] *= DTYPES[kind](1 if kind.startswith("u") else -1)
    signatures = list(signatures_of(kind, moves_vectors))
    plain = np.zeros((len(signatures), 32), DTYPES[kind])
    halves = np.zeros(plain.shape, np.uint16)
    body = []
    for row, (name, _, lanes) in enumerate(signatures):
        first = 4 if lanes == 3 and "a_half" in name else lanes
        picked = slice(first, first + lanes)
        if name.startswith("vload"):
            plain[row, picked] = data[picked].astype(np.float16) if "half" in name else data[picked]
            loaded = b.declare("got", v.load(name, 1, "packed" if "half" in name else "data"))
            body += [
                b.repeat(
                    1,
                    loaded,
                    *[
                        b.store(
                            "plain",
                            [row, first + i],
                            v.lanes("got", f"s{i:x}") if lanes > 1 else n("got"),
                        )
                        for i in range(lanes)
                    ],
                )
            ]
            continue
        elements = [b.element("data", first + i) for i in range(lanes)]
        value = v.vector(type_name(kind, lanes), *elements) if lanes > 1 else elements[0]
        body += [
            v.unload(
                name,
                value,
                1,
                v.address(b.element("halves" if "half" in name else "plain", row, 0)),
            )
        ]
        if "half" in name:
            halves[row, picked] = to_half(data[picked], name[-1] if "_rt" in name else "e")
        else:
            plain[row, picked] = data[picked]
    xml = b.project(
        b.array("data", kind, 32, b.numbers(" ".join(map(repr, data.tolist())))),
        b.array("packed", "ushort", 32, b.numbers(" ".join(map(str, to_half(data, "e"))))),
        b.array("plain", kind, b.shape(*plain.shape)),
        b.array("halves", "ushort", b.shape(*plain.shape)),
        b.parallel("i", 1, *body),
    )
    output_of(xml, f"--out=plain={tmp_path}/plain.npy", f"--out=halves={tmp_path}/halves.npy")
    np.testing.assert_array_equal(np.load(tmp_path / "plain.npy"), plain)
    np.testing.assert_array_equal(np.load(tmp_path / "halves.npy"), halves)
    generate(xml, tmp_path / "code")
    compile_kernel_strictly(tmp_path / "code")


def limits():
    found = {"INFINITY": np.inf, "NAN": np.nan}
    for prefix, facts in (("FLT", np.finfo(np.float32)), ("DBL", np.finfo(np.float64))):
        found |= {
            f"{prefix}_MAX": facts.max,
            f"{prefix}_MIN": facts.tiny,
            f"{prefix}_EPSILON": facts.eps,
        }
    for kind in ("int", "uint", "long", "ulong"):
        found[f"{kind.upper()}_MAX"] = np.iinfo(DTYPES[kind]).max
    return found | {"INT_MIN": -(2**31), "LONG_MIN": -(2**63)}


def test_limits():
    values = [b.cast(Block("math_limit", {"FUNCTION": name}), "double") for name in limits()]
    stores = [b.store("a", [i], value) for i, value in enumerate(values)]
    lines = lines_of(
        b.array("a", "double", len(values)),
        b.parallel("i", 1, *stores),
        b.show(n("a")),
        *map(b.show, values),
    )
    printed = [float(word) for line in lines for word in line.split()]
    np.testing.assert_array_equal(printed, [float(value) for value in limits().values()] * 2)


def test_no_function_is_left_out():
    """Those that are not tried above are in a program whose output another test checks."""
    # No block names step_towards: Blockly's counting loop is rewritten to call it.
    tried = {*limits(), "step_towards"}
    for kind in DTYPES:
        tried |= {
            each[0]
            for each in signatures_of(
                kind, lambda overload: is_on_both_sides(overload) or moves_vectors(overload)
            )
        }
        programs = [*FEATURE_PROGRAMS.values(), *PROGRAMS.values(), FILE_BLOCKS]
    programs += [path.read_text() for path in EXAMPLES]
    for block in (
        block for xml in programs for block in ElementTree.fromstring(xml).iterfind(".//*[@type]")
    ):
        fields = {field.get("name"): field.text for field in block.findall("{*}field")}
        for mutation in block.findall("{*}mutation"):
            fields |= {f"@{key}": value for key, value in mutation.items()}
        tried |= catalogue.functions_called(catalogue.entries()[block.get("type")], fields)
    assert set(catalogue.functions()) - tried == set()


# Section 6.11 of the OpenCL 1.1 specification, without the families of conversions and loads.
OPENCL_1_1 = """get_work_dim get_global_size get_global_id get_local_size get_local_id
get_num_groups get_group_id get_global_offset acos acosh acospi asin asinh asinpi atan atan2 atanh
atanpi atan2pi cbrt ceil copysign cos cosh cospi erfc erf exp exp2 exp10 expm1 fabs fdim floor fma
fmax fmin fmod fract frexp hypot ilogb ldexp lgamma lgamma_r log log2 log10 log1p logb mad maxmag
minmag modf nan nextafter pow pown powr remainder remquo rint rootn round rsqrt sin sincos sinh
sinpi sqrt tan tanh tanpi tgamma trunc abs abs_diff add_sat hadd rhadd clamp clz mad_hi mad_sat max
min mul_hi rotate sub_sat upsample mad24 mul24 degrees mix radians step smoothstep sign cross dot
distance length normalize fast_distance fast_length fast_normalize isequal isnotequal isgreater
isgreaterequal isless islessequal islessgreater isfinite isinf isnan isnormal isordered isunordered
signbit any all bitselect select vstore vload_half vstore_half vstorea_half barrier mem_fence
read_mem_fence write_mem_fence async_work_group_copy async_work_group_strided_copy wait_group_events
prefetch atomic_add atomic_sub atomic_xchg atomic_inc atomic_dec atomic_cmpxchg atomic_min
atomic_max atomic_and atomic_or atomic_xor shuffle shuffle2 read_image write_image get_image_width
get_image_height get_image_depth get_image_channel_data_type get_image_channel_order
get_image_dim"""
FAST = "cos divide exp exp2 exp10 log log2 log10 powr recip rsqrt sin sqrt tan"


def test_the_catalogue_has_all_of_opencl_1_1():
    spelt = {
        re.split("[({]", overload.get("device", ""))[0]
        for function in catalogue.functions().values()
        for overload in function.get("overloads", [function])
    }
    fast = [prefix + name for prefix in ("half_", "native_") for name in FAST.split()]
    assert {*OPENCL_1_1.split(), *fast} - spelt == set()
