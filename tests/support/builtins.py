"""What OpenCL C's built-in functions give, written from their definitions in Python and NumPy."""

import math
import operator

import numpy as np

DTYPES = {
    "char": np.int8,
    "uchar": np.uint8,
    "short": np.int16,
    "ushort": np.uint16,
    "int": np.int32,
    "uint": np.uint32,
    "long": np.int64,
    "ulong": np.uint64,
    "float": np.float32,
    "double": np.float64,
}


def bits_in(kind):
    return 8 * np.dtype(DTYPES[kind]).itemsize


def wrap(value, kind):
    lowest = int(np.iinfo(DTYPES[kind]).min)
    return (int(value) - lowest) % 2 ** bits_in(kind) + lowest


def saturate(value, kind):
    limits = np.iinfo(DTYPES[kind])
    return min(max(value, int(limits.min)), int(limits.max))


def pattern(value, kind):
    return int(np.array(value, DTYPES[kind]).view(f"u{bits_in(kind) // 8}"))


def from_pattern(value, kind):
    return np.array(value, f"u{bits_in(kind) // 8}").view(DTYPES[kind]).item()


def by_magnitude(pick):
    return lambda x, y: pick(x, y, key=lambda value: (abs(value), value))


def smoothstep(low, high, x):
    share = min(max((x - low) / (high - low), 0), 1)
    return share * share * (3 - 2 * share)


def remquo(x, y):
    rest = math.remainder(x, y)
    return rest, round((x - rest) / y)


LIKE_NUMPY = """sqrt floor ceil exp log log2 log10 sin cos tan sinh cosh tanh exp2 cbrt trunc expm1
fabs log1p rint sign degrees radians hypot copysign fmax fmin fmod ldexp isfinite isinf isnan
signbit"""

# One lane at a time. A pair is the result and what the function stores.
REAL = {
    **{name: getattr(np, name) for name in LIKE_NUMPY.split()},
    **{f"a{name}": getattr(np, f"arc{name}") for name in "sin cos tan tan2 sinh cosh tanh".split()},
    **{
        f"a{name}pi": lambda *x, f=getattr(np, f"arc{name}"): f(*x) / np.pi
        for name in "sin cos tan tan2".split()
    },
    **{f"{name}pi": lambda x, f=getattr(np, name): f(np.pi * x) for name in "sin cos tan".split()},
    **{name: getattr(math, name) for name in "erf erfc lgamma remainder frexp modf".split()},
    **{
        f"is{name}": test
        for name, test in dict(
            equal=operator.eq,
            notequal=operator.ne,
            greater=operator.gt,
            greaterequal=operator.ge,
            less=operator.lt,
            lessequal=operator.le,
        ).items()
    },
    "islessgreater": lambda x, y: x < y or x > y,
    "isordered": lambda x, y: x == x and y == y,
    "isunordered": lambda x, y: x != x or y != y,
    "isnormal": lambda x: math.isfinite(x) and x != 0,
    "abs": abs,
    "min": min,
    "max": max,
    "pow": np.power,
    "pown": np.power,
    "tgamma": math.gamma,
    "divide": operator.truediv,
    "round": lambda x: math.copysign(math.floor(abs(x) + 0.5), x),
    "rsqrt": lambda x: 1 / np.sqrt(x),
    "recip": lambda x: 1 / x,
    "exp10": lambda x: 10**x,
    "powr": lambda x, y: x**y if x >= 0 else math.nan,
    "rootn": lambda x, n: math.copysign(abs(x) ** (1 / n), x) if x > 0 or n % 2 else math.nan,
    "logb": lambda x: math.frexp(x)[1] - 1,
    "ilogb": lambda x: math.frexp(x)[1] - 1,
    "fdim": lambda x, y: max(x - y, 0),
    "maxmag": by_magnitude(max),
    "minmag": by_magnitude(min),
    "step": lambda edge, x: float(x >= edge),
    "smoothstep": smoothstep,
    "clamp": lambda x, low, high: min(max(x, low), high),
    "fma": lambda a, b, c: a * b + c,
    "mad": lambda a, b, c: a * b + c,
    "mix": lambda x, y, share: x + (y - x) * share,
    "fract": lambda x: (x - math.floor(x), math.floor(x)),
    "sincos": lambda x: (math.sin(x), math.cos(x)),
    "lgamma_r": lambda x: (math.lgamma(x), math.copysign(1, math.gamma(x))),
    "remquo": remquo,
}

# These take the name of the lane's type first.
TYPED = {
    "abs": lambda t, x: abs(x),
    "min": lambda t, x, y: min(x, y),
    "max": lambda t, x, y: max(x, y),
    "clamp": lambda t, x, low, high: min(max(x, low), high),
    "abs_diff": lambda t, x, y: abs(x - y),
    "add_sat": lambda t, x, y: saturate(x + y, t),
    "sub_sat": lambda t, x, y: saturate(x - y, t),
    "hadd": lambda t, x, y: (x + y) >> 1,
    "rhadd": lambda t, x, y: (x + y + 1) >> 1,
    "mul_hi": lambda t, x, y: x * y >> bits_in(t),
    "mad_hi": lambda t, x, y, z: wrap((x * y >> bits_in(t)) + z, t),
    "mad_sat": lambda t, x, y, z: saturate(x * y + z, t),
    "mul24": lambda t, x, y: x * y,
    "mad24": lambda t, x, y, z: x * y + z,
    "clz": lambda t, x: bits_in(t) - pattern(x, t).bit_length(),
    "popcount": lambda t, x: bin(pattern(x, t)).count("1"),
    "rotate": lambda t, x, y: wrap(
        sum(pattern(x, t) << y % bits_in(t) >> shift for shift in (0, bits_in(t))), t
    ),
    "upsample": lambda t, high, low: high << bits_in(t) | low,
    "nan": lambda t, code: math.nan,
    "nextafter": lambda t, x, y: np.nextafter(DTYPES[t](x), DTYPES[t](y)),
    "bitselect": lambda t, x, y, z: from_pattern(
        pattern(x, t) & ~pattern(z, t) | pattern(y, t) & pattern(z, t), t
    ),
}


def cross(x, y):
    return [*np.cross(x[:3], y[:3]), 0][: len(x)]


# Whole vectors, as lists. A number is a list of one.
WHOLE = {
    "dot": lambda x, y: [np.dot(x, y)],
    "length": lambda x: [np.linalg.norm(x)],
    "distance": lambda x, y: [math.dist(x, y)],
    "normalize": lambda x: list(x / np.linalg.norm(x)),
    "cross": cross,
    "any": lambda x: [min(x) < 0],
    "all": lambda x: [max(x) < 0],
    "select": lambda x, y, mask: [
        b if (m < 0 if len(x) > 1 else m) else a for a, b, m in zip(x, y, mask)
    ],
    "shuffle": lambda x, picks: [x[pick % len(x)] for pick in picks],
    "shuffle2": lambda x, y, picks: [(x + y)[pick % (2 * len(x))] for pick in picks],
}


def evaluate(name, kind, arguments):
    """Takes a list of lanes for each argument, and returns one for each result."""
    name = name.removeprefix("native_").removeprefix("half_").removeprefix("fast_")
    if name in WHOLE:
        return [WHOLE[name](*arguments)]
    with np.errstate(all="ignore"):
        if name in REAL and kind in ("float", "double"):
            lanes = [REAL[name](*lane) for lane in zip(*arguments)]
        else:
            lanes = [TYPED[name](kind, *lane) for lane in zip(*arguments)]
    return list(map(list, zip(*lanes))) if isinstance(lanes[0], tuple) else [lanes]


def to_half(values, rounding):
    """The bits of the 16-bit reals, by the last letter of the rounding's name."""
    values = np.asarray(values, np.float64)
    nearest = values.astype(np.float16)
    below = np.where(nearest > values, np.nextafter(nearest, np.float16(-np.inf)), nearest)
    above = np.where(nearest < values, np.nextafter(nearest, np.float16(np.inf)), nearest)
    chosen = {"e": nearest, "n": below, "p": above, "z": np.where(values < 0, above, below)}
    return chosen[rounding].view(np.uint16)
