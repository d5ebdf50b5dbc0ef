"""Seeded random expressions over every number type: host, device and Python must agree."""

import operator
import random

import numpy as np
import pytest

from support import blocks as b
from support.product import output_of

INTEGERS = {
    "char": np.int8,
    "uchar": np.uint8,
    "short": np.int16,
    "ushort": np.uint16,
    "int": np.int32,
    "uint": np.uint32,
    "long": np.int64,
    "ulong": np.uint64,
}
REALS = {"float": np.float32, "double": np.float64}
WIDENING = ["int", "uint", "long", "ulong", "float", "double"]
ARITHMETIC = [operator.add, operator.sub, operator.mul]
BITS = {"&": operator.and_, "|": operator.or_, "^": operator.xor}
COMPARISONS = {"<": operator.lt, ">=": operator.ge, "==": operator.eq, "!=": operator.ne}


class Unspecified(Exception):
    """The language leaves this result open, so the expression is dropped."""


def convert(value, kind, wraps=True):
    if kind in REALS:
        return REALS[kind](value)
    limits = np.iinfo(INTEGERS[kind])
    if not limits.min <= int(value) <= limits.max and not (wraps and isinstance(value, int)):
        raise Unspecified
    return (int(value) - limits.min) % 2**limits.bits + limits.min


def common(*kinds):
    return WIDENING[max(WIDENING.index(kind) if kind in WIDENING else 0 for kind in kinds)]


def divide(rng, left, x, right, y, kind):
    if y == 0:
        raise Unspecified
    if kind in REALS:
        return left / right, x / y
    quotient = abs(x) // abs(y) * (-1 if (x < 0) != (y < 0) else 1)
    return rng.choice([(left // right, quotient), (left % right, x - quotient * y)])


def expression(rng, variables, depth):
    """Returns a block, its value and its type."""
    if depth == 0:
        name = rng.choice(list(variables))
        return (b.name(name), *variables[name])
    left, x, left_kind = expression(rng, variables, depth - 1)
    right, y, right_kind = expression(rng, variables, rng.randrange(depth))
    form = rng.choice(
        ["arithmetic"] * 3 + ["divide", "cast", "negate", "abs", "extreme", "choice", "bits"]
    )
    if form == "cast":
        kind = rng.choice([*INTEGERS, *REALS])
        return b.cast(left, kind), convert(x, kind), kind

    kind = common(left_kind) if form in ("negate", "abs") else common(left_kind, right_kind)
    exact = (x, y)
    x, y = convert(x, kind), convert(y, kind) if form not in ("negate", "abs") else None
    if form == "arithmetic":
        action = rng.choice(ARITHMETIC)
        block, value = action(left, right), action(x, y)
    elif form == "divide":
        block, value = divide(rng, left, x, right, y, kind)
    elif form == "bits":
        if kind in REALS:
            raise Unspecified
        sign = rng.choice(list(BITS))
        block, value = b.bits(left, sign, b.complement(right)), BITS[sign](
            x, convert(convert(~exact[1], common(right_kind)), kind)
        )
    elif form == "extreme":
        action = rng.choice([min, max])
        if kind == "uint" and not (left_kind.startswith("u") and right_kind.startswith("u")):
            kind, (x, y) = "long", exact
        block, value = b.call(action.__name__, left, right), action(x, y)
    elif form == "choice":
        if kind == "ulong" or depth == 1:
            raise Unspecified
        sign = rng.choice(list(COMPARISONS))
        holds = COMPARISONS[sign](*((x, y) if kind in REALS else exact))
        block, value = b.choice(b.compare(left, sign, right), left, right), x if holds else y
    else:
        block, value = (-left, -x) if form == "negate" else (b.call("abs", left), abs(x))
    return block, convert(value, kind, wraps=kind.startswith("u")), kind


@pytest.mark.parametrize("seed", range(3))
def test_both_sides_agree_with_python(seed, tmp_path):
    rng = random.Random(seed)
    variables = {}
    for kind in [*INTEGERS, *REALS] * 2:
        # Few binary digits, so that a fused multiply-add rarely rounds differently.
        value = rng.randint(0 if kind.startswith("u") else -100, 120) / (4 if kind in REALS else 1)
        variables[f"v{len(variables)}"] = (convert(value, kind), kind)
    cases = []
    while len(cases) < 150:
        try:
            cases.append(expression(rng, variables, rng.randint(1, 3)))
        except Unspecified:
            continue

    def fill(array):
        return [b.store(array, [i], b.cast(case[0], "double")) for i, case in enumerate(cases)]

    output_of(
        b.project(
            *[
                b.parameter(name, float(value) if kind in REALS else value, kind)
                for name, (value, kind) in variables.items()
            ],
            b.array("host", "double", len(cases)),
            b.array("device", "double", len(cases)),
            *fill("host"),
            b.parallel("i", 1, *fill("device")),
        ),
        "--out",
        f"host={tmp_path}/host.npy",
        "--out",
        f"device={tmp_path}/device.npy",
    )
    expected = np.array([float(value) for _, value, _ in cases])
    is_whole = np.array([kind in INTEGERS for _, _, kind in cases])
    device = np.load(tmp_path / "device.npy")
    np.testing.assert_array_equal(np.load(tmp_path / "host.npy"), expected)
    np.testing.assert_array_equal(device[is_whole], expected[is_whole])
    np.testing.assert_allclose(device, expected, rtol=1e-5)
