"""Seeded random code moves unset lanes about, and the check must name just those that a model does.

LANE_SEEDS=N tries more kernels.
"""

import os
import random
import re

import pytest

from run.test_checked import errors_of
from support.imports import imported, raw_notes
from support.launches import Array, Launch, with_host
from support.product import reply_of

SCOPES, STEPS, ITEMS = 12, 5, 16
DEFINITIONS = """
typedef struct { uchar tag; uint2 pair; uint last; } Box;
uint4 turned(uint4 v) { return v.yzwx; }
uint2 pair_of(Box box) { return box.pair; }
Box boxed(uint2 pair, uint last) { Box box = {1, pair, last}; return box; }
void set_low(uint4 *v, uint2 low) { (*v).lo = low; }
"""


def type_of(count):
    return f"uint{count}" if count > 1 else "uint"


def letters(lanes):
    return "".join("xyzw"[lane] for lane in lanes)


class Scope:
    """Each method gives code, and for each lane of its value whether that is unset."""

    def __init__(self, dice, origin):
        self.dice = dice
        self.vectors = {origin: [False, True, False, True]}
        self.lines = [f"uint4 {origin}; {origin}.xz = (uint2)(zero); uint4 list[2]; uint flat[4];"]
        for name in ["a", "b"]:
            self.set(f"uint4 {name}", name)
        for name in ["list[0]", "list[1]"]:
            self.set(name, name)

    def set(self, target, name):
        code, self.vectors[name] = self.value(4)
        self.lines.append(f"{target} = {code};")

    def pick(self, code, unset, count):
        lanes = self.dice.choices(range(len(unset)), k=count)
        return f"({code}).{letters(lanes)}", [unset[lane] for lane in lanes]

    def value(self, count, depth=2):
        kinds = ["lanes", "set"] if depth == 0 else self.KINDS
        return getattr(self, f"of_{self.dice.choice(kinds)}")(count, depth - 1)

    def of_set(self, count, depth):
        return f"({type_of(count)})(zero)", [False] * count

    def of_lanes(self, count, depth):
        return self.pick(*self.dice.choice(list(self.vectors.items())), count)

    def of_operator(self, count, depth):
        left, first = self.value(count, depth)
        right, second = self.value(self.dice.choice([count, count, 1]), depth)
        form = self.dice.choice(["({} + {})", "max({}, {})"])
        return form.format(left, right), [x or y for x, y in zip(first, second * count)]

    def of_joining(self, count, depth):
        split = self.dice.randint(1, 3)
        (left, first), (right, second) = self.value(split, depth), self.value(4 - split, depth)
        return self.pick(f"(uint4)({left}, {right})", first + second, count)

    def of_choice(self, count, depth):
        (dropped, _), (taken, unset) = self.value(count, depth), self.value(count, depth)
        return f"(zero ? {dropped} : {taken})", unset

    def of_call(self, count, depth):
        code, unset = self.value(4, depth)
        return self.pick(f"turned({code})", unset[1:] + unset[:1], count)

    def of_record(self, count, depth):
        (pair, unset), (last, _) = self.value(2, depth), self.value(1, depth)
        form = self.dice.choice(["pair_of(boxed({}, {}))", "boxed({}, {}).pair"])
        return self.pick(form.format(pair, last), unset, count)

    def of_bits(self, count, depth):
        code, unset = self.value(4, depth)
        return self.pick(f"as_uint4(as_ushort8({code}).s67452301)", unset[::-1], count)

    def of_dot(self, count, depth):
        code, unset = self.value(2, depth)
        total = f"(uint)dot(convert_float2({code}), (float2)(1))"
        return f"({type_of(count)})({total})", [any(unset)] * count

    KINDS = "lanes lanes operator joining joining choice call record bits dot".split()

    def step(self):
        name = self.dice.choice(list(self.vectors)[1:])
        kind = self.dice.choice(["=", "=", "+=", "pointer", "memory"])
        lanes = self.dice.sample(range(4), self.dice.randint(1, 4))
        lanes = {"pointer": [0, 1], "memory": range(4)}.get(kind, lanes)
        code, unset = self.value(len(lanes))
        if kind == "pointer":
            self.lines.append(f"set_low(&{name}, {code});")
        elif kind == "memory":
            self.lines.append(f"vstore4({code}, 0, flat); {name} = vload4(0, flat);")
        else:
            self.lines.append(f"{name}.{letters(lanes)} {kind} {code};")
        for lane, is_unset in zip(lanes, unset):
            self.vectors[name][lane] = is_unset or (kind == "+=" and self.vectors[name][lane])
        return name

    def finish(self):
        """2^k work-items use lane k, so that the finding's count tells which lanes were unset."""
        name = [self.step() for _ in range(STEPS)][-1]
        uses = [f"if (i >> {k} == 1) out[i] = {name}.{letters([k])};" for k in range(4)]
        count = sum(is_unset << k for k, is_unset in enumerate(self.vectors[name]))
        return "{\n" + "\n".join(self.lines + uses) + "\n}\n", count


@pytest.mark.parametrize("seed", range(int(os.environ.get("LANE_SEEDS", 2))))
def test_just_the_unset_lanes_are_reported(seed):
    dice = random.Random(seed)
    scopes = {f"u{k}": Scope(dice, f"u{k}").finish() for k in range(SCOPES)}
    body = "".join(code for code, _ in scopes.values())
    reply = imported(
        f"{DEFINITIONS} kernel void work(global uint *out) {{"
        f"int i = get_global_id(0); uint zero = out[i];\n{body}}}"
    )
    assert not raw_notes(reply)
    launch = Launch("work", [ITEMS], [ITEMS], [Array("results", "uint", ITEMS, 4)])
    errors = errors_of(reply_of("run", with_host(reply["xml"], [launch]), "--timeout=280"))
    assert {each["code"] for each in errors} == {"uninitialised"}, errors
    found = {re.search("“(.*?)”", each["message"])[1]: each["count"] for each in errors}
    assert found == {origin: count for origin, (_, count) in scopes.items() if count}, body
