"""Random OpenCL C that mixes every kind of number, and has no undefined behaviour."""

import random
from dataclasses import dataclass

BITS = dict(char=8, uchar=8, short=16, ushort=16, int=32, uint=32, long=64, ulong=64)
REALS = ["float", "double"]
TYPES = [*BITS, *REALS]
SLOTS = 64


def limits(kind):
    if kind in REALS:
        return -1e30, 1e30
    if kind[0] == "u":
        return 0, 2 ** BITS[kind] - 1
    return -(2 ** (BITS[kind] - 1)), 2 ** (BITS[kind] - 1) - 1


def promoted(kind):
    return "int" if BITS.get(kind, 32) < 32 else kind


def common(*kinds):
    return max(map(promoted, kinds), key=TYPES.index)


class Undefined(Exception):
    pass


@dataclass
class Term:
    text: str
    kind: str
    low: float
    high: float

    def fits(self, kind):
        return limits(kind)[0] <= self.low and self.high <= limits(kind)[1]

    def to(self, kind):
        if not self.fits(kind) and (self.kind in REALS or kind in REALS):
            raise Undefined
        if self.kind in REALS and kind in BITS:
            return Term(self.text, kind, int(self.low), int(self.high))
        return Term(self.text, kind, *((self.low, self.high) if self.fits(kind) else limits(kind)))


def result(text, kind, corners):
    term = Term(text, kind, min(corners), max(corners))
    if not term.fits(kind) and kind[0] != "u":
        raise Undefined
    return term.to(kind)


def operate(sign, left, right):
    text = f"({left.text} {sign} {right.text})"
    kind = promoted(left.kind) if sign in ("<<", ">>") else common(left.kind, right.kind)
    if sign not in "+-*/" and (left.kind in REALS or right.kind in REALS):
        raise Undefined
    a, b = left.to(kind), right.to(kind)
    if sign in "/%" and (b.low <= 0 <= b.high or 0 < abs(b.low) < 1 or 0 < abs(b.high) < 1):
        raise Undefined
    if sign in "+-*":
        corners = [eval(f"({x}) {sign} ({y})") for x in (a.low, a.high) for y in (b.low, b.high)]
        return result(text, kind, corners)
    if sign == "<<" and kind[0] != "u":
        if a.low < 0 or right.low != right.high:
            raise Undefined
        return result(text, kind, [0, a.high << right.low % BITS[kind]])
    if sign in ("/", "%", ">>"):
        most = max(-a.low, a.high)
        return result(text, kind, [0 if kind[0] == "u" else -most, most])
    return Term(text, kind, *limits(kind))


class Program:
    def __init__(self, seed):
        self.rng = random.Random(seed)

    def leaf(self):
        pick = self.rng.choice
        kind, whole = pick(TYPES), pick([0, 1, 2, 3, 7, 31, 33, 255, 1000, 70000, 2**31 - 1])
        span = limits(kind) if kind[0] == "u" else (-100, 100)
        return pick(
            [Term(f"{kind}s[i + {self.rng.randrange(3)}]", kind, *span)] * 4
            + [
                Term(f"{whole}", "int", whole, whole),
                Term(f"(-{whole})", "int", -whole, -whole),
                Term(f"{whole}u", "uint", whole, whole),
                Term(f"{whole}L", "long", whole, whole),
                pick([Term("0xFFFFFFF0", "uint", *[2**32 - 16] * 2), Term("'a'", "int", 97, 97)]),
                pick([Term("1.1f", "float", 1.1, 1.1), Term("2.7", "double", 2.7, 2.7)]),
                pick([Term("THREE", "int", 3, 3), Term("MASK", "uint", 240, 240)]),
                Term(
                    pick(["get_global_id(0)", "get_local_id(0)", "get_group_id(0)"]), "ulong", 0, 32
                ),
                pick(
                    [Term("get_local_size(0)", "ulong", 1, 32), Term("sizeof(int)", "ulong", 4, 4)]
                ),
            ]
        )

    def compound(self, depth):
        pick = self.rng.choice
        a, b = self.term(depth - 1), self.term(depth - 1)
        kind, form = common(a.kind, b.kind), self.rng.randrange(12)
        if form < 5:
            return operate(pick("+ - * / / % << >> & | ^ + - *".split()), a, b)
        if form < 7:
            sign = pick("< <= > >= == != && ||".split())
            if sign in ("&&", "||") and kind in REALS:
                raise Undefined
            return Term(f"({a.to(kind).text} {sign} {b.to(kind).text})", "int", 0, 1)
        if form == 7:
            kind = pick(TYPES)
            a = a.to(kind)
            return Term(f"(({kind}){a.text})", kind, a.low, a.high)
        if form == 8:
            test, a, b = self.term(depth - 1), a.to(kind), b.to(kind)
            if test.kind in REALS:
                raise Undefined
            return result(
                f"({test.text} ? {a.text} : {b.text})", kind, [a.low, a.high, b.low, b.high]
            )
        if form == 9:
            return self.call(a, b)
        sign, a = pick("-~!"), a.to(promoted(a.kind))
        if sign != "-" and a.kind in REALS:
            raise Undefined
        if sign == "!":
            return Term(f"(!{a.text})", "int", 0, 1)
        return result(
            f"({sign}{a.text})", a.kind, [-a.high - (sign == "~"), -a.low - (sign == "~")]
        )

    def call(self, a, b):
        if a.kind in REALS or "get_" in a.text + b.text or "sizeof" in a.text + b.text:
            raise Undefined
        if a.kind == b.kind and "'" not in a.text + b.text:
            name = self.rng.choice(["min", "max"])
            return result(f"{name}({a.text}, {b.text})", a.kind, [a.low, a.high, b.low, b.high])
        if a.low == limits(a.kind)[0] < 0:
            raise Undefined
        return Term(f"abs({a.text})", "u" + a.kind.lstrip("u"), 0, max(-a.low, a.high))

    def term(self, depth):
        while depth > 0 and self.rng.random() < 0.85:
            try:
                return self.compound(depth)
            except Undefined:
                pass
        return self.leaf()

    def statement(self, slot):
        """Stores a value, or changes one in place."""
        while True:
            kind, value = self.rng.choice(TYPES), self.term(self.rng.randint(1, 4))
            sign = self.rng.choice(["", "", "", *"+ - * / % << >> & ^".split()])
            old = Term("", kind, *(limits(kind) if kind[0] == "u" else (-100, 100)))
            try:
                (operate(sign, old, value) if sign else value).to(kind)
            except Undefined:
                continue
            return f"    {kind}_results[i * {SLOTS} + {slot}] {sign}= {value.text};\n"


def random_kernel(seed):
    program = Program(seed)
    parameters = [f"global const {kind} *{kind}s, global {kind} *{kind}_results" for kind in TYPES]
    return (
        "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n#define THREE 3\n#define MASK (15u << 4)\n"
        f"kernel void mixed({', '.join(parameters)})\n{{\n    int i = get_global_id(0);\n"
        + "".join(program.statement(slot) for slot in range(SLOTS))
        + "}\n"
    )
