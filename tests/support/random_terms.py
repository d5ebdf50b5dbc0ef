"""Random well-typed expressions, each with a Python function that gives its value.

A type is a kind and a number of lanes. A value is a list with one number for each lane.
"""

import itertools
import operator
from collections import namedtuple
from fractions import Fraction

from support import blocks as b
from support import values as v
from support.builtins import DTYPES, bits_in, saturate, wrap

REALS = ["float", "double"]
WIDENING = ["int", "uint", "long", "ulong", *REALS]
BITS = {"&": operator.and_, "|": operator.or_, "^": operator.xor}
ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul}
DIVISIONS = {"/": operator.truediv, "//": operator.floordiv, "%": operator.mod}
COMPARISONS = {"<": operator.lt, ">=": operator.ge, "==": operator.eq, "!=": operator.ne}

# `value` takes the variables. A term that can be set has `store` too.
Term = namedtuple("Term", "block kind lanes value store", defaults=[None])


class Unspecified(Exception):
    """The language leaves this result open, so the statement is dropped."""


def type_name(kind, lanes):
    return kind + (str(lanes) if lanes > 1 else "")


def convert(number, kind, wraps=True):
    if kind in REALS:
        return Fraction(float(DTYPES[kind](float(number))))
    if saturate(int(number), kind) != int(number) and not (wraps and isinstance(number, int)):
        raise Unspecified
    return wrap(number, kind)


def common(*kinds):
    return WIDENING[max(WIDENING.index(kind) if kind in WIDENING else 0 for kind in kinds)]


def fit(number, kind):
    """A result of arithmetic. Reals must be exact, since a device may fuse two roundings."""
    if kind in REALS and (abs(number) > 2**40 or convert(number, kind) != number):
        raise Unspecified
    return convert(number, kind, wraps=kind.startswith("u"))


def calculate(sign, x, y, kind):
    if sign in ("<<", ">>"):
        if sign == "<<" and x < 0:
            raise Unspecified
        count = y % bits_in(kind)
        return fit(x << count if sign == "<<" else x >> count, kind)
    x, y = convert(x, kind), convert(y, kind)
    if sign in DIVISIONS and y == 0:
        raise Unspecified
    if sign in ("//", "%"):
        quotient = fit(int(Fraction(x) / y), kind)
        return fit(quotient if sign == "//" else x - quotient * y, kind)
    return fit({**ARITHMETIC, **BITS, **DIVISIONS}[sign](x, y), kind)


def signs_for(kind):
    return [*ARITHMETIC] * 2 + (["/"] if kind in REALS else ["//", "%", *BITS, "<<", ">>"])


def lane_by_lane(block, kind, action, *terms):
    def value(variables):
        return [action(*lane) for lane in zip(*[term.value(variables) for term in terms])]

    return Term(block, kind, terms[0].lanes, value)


def cast(term, kind):
    if term.kind == kind:
        return term
    block = b.cast(term.block, type_name(kind, term.lanes))
    return lane_by_lane(block, kind, lambda x: convert(x, kind), term)


def are_same(left, right):
    """The checker warns when a term is compared with itself, or set to itself."""
    return len({b.stack_text([term.block], itertools.repeat(0)) for term in (left, right)}) == 1


def is_flipped(block):
    """The checker warns of comparing these too, if they are narrow."""
    kind = block.attributes["type"]
    return (
        is_flipped(block.sockets["VALUE"]) if kind == "math_convert" else kind == "math_complement"
    )


def variable(name, kind, lanes=1):
    return part(b.name(name), kind, lanes, lambda variables: (variables, name))


def part(block, kind, lanes, locate):
    """`locate` gives the dictionary or list that holds the value, and its key there."""

    def store(variables, value):
        operator.setitem(*locate(variables), value)

    return Term(block, kind, lanes, lambda variables: operator.getitem(*locate(variables)), store)


def some_lanes(term, picks):
    def store(variables, value):
        changed = dict(enumerate(term.value(variables))) | dict(zip(picks, value))
        term.store(variables, list(changed.values()))

    block = v.lanes(term.block, "s" + "".join(f"{pick:x}" for pick in picks))
    return Term(
        block,
        term.kind,
        len(picks),
        lambda variables: [term.value(variables)[pick] for pick in picks],
        store,
    )


class Terms:
    """`places` are functions that make a term for a variable, a field or an element."""

    def __init__(self, rng, places):
        self.rng = rng
        self.places = list(places)
        self.functions = []

    def place(self, lanes=None):
        while True:
            term = self.rng.choice(self.places)(self)
            wanted = lanes or self.rng.choice([1, term.lanes])
            if term.lanes == wanted:
                return term
            if term.lanes > wanted:
                return some_lanes(term, self.rng.sample(range(term.lanes), wanted))

    def of(self, kind, lanes, depth):
        return cast(self.any(lanes, depth), kind)

    def index(self, length):
        term = self.of("uint", 1, 0)
        return lane_by_lane(term.block % length, "uint", lambda x: x % length, term)

    def any(self, lanes, depth):
        if depth == 0:
            return self.place(lanes)
        forms = [self.operation] * 4 + [self.conversion, self.unary, self.extreme, self.choice]
        return self.rng.choice([*forms, self.vector if lanes > 1 else self.call])(lanes, depth - 1)

    def pair(self, lanes, depth):
        """Two terms and the kind that they meet in. Vectors are never promoted."""
        left, right = self.any(lanes, depth), self.any(lanes, self.rng.randint(0, depth))
        if lanes > 1:
            return left, cast(right, left.kind), left.kind
        return left, right, common(left.kind, right.kind)

    def operation(self, lanes, depth):
        left, right, kind = self.pair(lanes, depth)
        sign = self.rng.choice(signs_for(kind))
        if sign in ("<<", ">>") and lanes == 1:
            kind = common(left.kind)
        build = {**ARITHMETIC, **DIVISIONS}.get(sign, lambda x, y: b.bits(x, sign, y))
        return lane_by_lane(
            build(left.block, right.block),
            kind,
            lambda x, y: calculate(sign, x, y, kind),
            left,
            right,
        )

    def conversion(self, lanes, depth):
        term, kind = self.any(lanes, depth), self.rng.choice(list(DTYPES))
        if kind in REALS or self.rng.random() < 0.5:
            return cast(term, kind)
        block = v.convert(term.block, type_name(kind, lanes), "RTE", "SAT")
        return lane_by_lane(block, kind, lambda x: saturate(round(x), kind), term)

    def unary(self, lanes, depth):
        term = self.any(lanes, depth)
        kind = term.kind if lanes > 1 else common(term.kind)
        forms = [
            (-term.block, lambda x: fit(-x, kind)),
            (b.call("abs", term.block), lambda x: fit(abs(x), kind)),
        ]
        if kind not in REALS:
            forms.append((b.complement(term.block), lambda x: wrap(~x, kind)))
        block, action = self.rng.choice(forms)
        return lane_by_lane(block, kind, action, term)

    def extreme(self, lanes, depth):
        left, right, kind = self.pair(lanes, depth)
        if kind == "uint" and not (left.kind.startswith("u") and right.kind.startswith("u")):
            kind = "long"
        pick = self.rng.choice([min, max])
        block = b.call(pick.__name__, left.block, right.block)
        return lane_by_lane(
            block, kind, lambda x, y: pick(convert(x, kind), convert(y, kind)), left, right
        )

    def condition(self, lanes, depth):
        left, right, kind = self.pair(lanes, depth)
        if kind == "ulong" or kind in REALS:
            left, right = cast(left, kind), cast(right, kind)
        if are_same(left, right) or is_flipped(left.block) or is_flipped(right.block):
            return self.condition(lanes, depth)
        sign = self.rng.choice(list(COMPARISONS))
        test = lane_by_lane(
            b.compare(left.block, sign, right.block), kind, COMPARISONS[sign], left, right
        )
        if self.rng.random() < 0.7 or lanes > 1:
            return test
        other, word = self.condition(1, 0), self.rng.choice(["and", "or"])
        join = all if word == "and" else any
        block = b.logic(b.negation(test.block), word, other.block)
        return lane_by_lane(block, kind, lambda x, y: join([not x, y]), test, other)

    def choice(self, lanes, depth):
        test = self.condition(lanes, depth)
        left, right = self.of(test.kind, lanes, depth), self.of(test.kind, lanes, 0)
        kind = test.kind if lanes > 1 else common(test.kind)
        block = b.choice(test.block, cast(left, kind).block, cast(right, kind).block)
        return lane_by_lane(block, kind, lambda holds, x, y: x if holds else y, test, left, right)

    def vector(self, lanes, depth):
        kind = self.rng.choice(list(DTYPES))
        parts = [
            self.of(kind, count, depth)
            for count in {2: [1, 1], 3: [2, 1], 4: [1, 2, 1], 8: [3, 4, 1]}[lanes]
        ]
        block = v.vector(type_name(kind, lanes), *[each.block for each in parts])
        return Term(
            block,
            kind,
            lanes,
            lambda variables: [x for each in parts for x in each.value(variables)],
        )

    def call(self, lanes, depth):
        if not self.functions:
            return self.any(lanes, depth)
        name, parameters, result = self.rng.choice(self.functions)
        given = {text: self.of(*type_, 0) for text, type_ in parameters.items()}
        block = b.invoke(name, *[each.block for each in given.values()])
        return Term(
            block,
            result.kind,
            1,
            lambda variables: result.value(
                {text: each.value(variables) for text, each in given.items()}
            ),
        )
