"""Random OpenCL C kernels that are either correct or have one planted fault.

A kernel is a few idioms of kernel_idioms.py, each in memory of its own and inside random control
flow. This file has what they are made of. All of them can use these names:

    l, g, i   the work-item's place in its group, its group's in the launch, and its own there
    in        an `int` from 1 to 50 for each work-item
    one       a parameter that is 1, which no compiler can know
    acc       a `uint` that takes in every value read, and ends in `out[i]`
"""

import itertools
import math
import re

import numpy as np

from support.launches import Array, Launch, LocalList

RECORDS = """
typedef struct { char tag; int count; short parts[2]; float weight; } Item;
typedef struct { uchar low; uchar high; } Pair;
"""
BYTES = dict(uchar=1, short=2, int=4, uint=4, float=4, long=8, double=8, Item=16, Pair=2)
BYTES.update(uchar4=4, int2=8, float3=16, int4=16, float4=16, short8=16)
NUMBERS = ["uchar", "short", "int", "uint", "float", "long", "double"]
FIELDS = {
    "Item": {
        "tag": "char",
        "count": "int",
        "parts[0]": "short",
        "parts[1]": "short",
        "weight": "float",
    },
    "Pair": {"low": "uchar", "high": "uchar"},
}
GROUPS = [[4], [6], [8], [16], [2, 2], [4, 2], [2, 3], [1, 4], [2, 2, 2], [3, 1, 2]]
# An ordinary run always shadows eight groups, however slow the machine.
GROUP_COUNTS = {1: [[2], [3], [8]], 2: [[2, 1], [1, 3], [3, 2]], 3: [[1, 1, 2], [2, 1, 2]]}
FENCES = {"local": "CLK_LOCAL_MEM_FENCE", "global": "CLK_GLOBAL_MEM_FENCE"}
FULL_BARRIER = f"barrier({' | '.join(FENCES.values())});"


def lanes_of(kind):
    lane, count = re.fullmatch(r"(\D+)(\d*)", kind).groups()
    return lane, int(count or 1)


def flat_id(function, sizes):
    strides = itertools.accumulate([1, *sizes[:-1]], lambda a, b: a * b)
    return " + ".join(f"(int){function}({axis}) * {step}" for axis, step in enumerate(strides))


def indented(text):
    lines, depth = [], 0
    for line in filter(None, map(str.strip, text.splitlines())):
        lines.append("    " * (depth - line.startswith("}")) + line)
        depth += line.count("{") - line.count("}")
    return "\n".join(lines) + "\n"


class Memory:
    """`length` elements for each group. Each use of one is spelt in a random way."""

    def __init__(self, kernel, name, space, kind, length, columns=None):
        self.kernel, self.name, self.space = kernel, name, space
        self.kind, self.length, self.columns = kind, length, columns
        self.pointer_type = f"{space} {kind} *"

    @property
    def start(self):
        """A pointer to the group's first element."""
        if self.space == "global":
            return f"({self.name} + g * {self.length})"
        return f"(&{self.name}[0][0])" if self.columns else self.name

    def at(self, index):
        if self.columns:
            return f"{self.name}[({index}) / {self.columns}][({index}) % {self.columns}]"
        plain = f"g * {self.length} + ({index})" if self.space == "global" else index
        forms = [f"{self.name}[{plain}]"] * 3
        return self.kernel.pick(*forms, f"(*({self.start} + ({index})))", f"{self.start}[{index}]")

    def write(self, index, value="acc"):
        k = self.kernel
        if k.chance(0.2):
            parameters = f"{self.pointer_type}to, int at, uint value"
            put = k.function("void", parameters, k.assign("to[at]", self.kind, "value"))
            return f"{put}({self.start}, {index}, {value});"
        if k.chance(0.2):
            pointer = k.fresh("p")
            store = k.assign(f"(*{pointer})", self.kind, value)
            return f"{self.pointer_type}{pointer} = {self.start};\n{pointer} += {index};\n{store}"
        return k.assign(self.at(index), self.kind, value)

    def read(self, index):
        k = self.kernel
        if k.chance(0.2):
            get = k.function(self.kind, f"{self.pointer_type}from, int at", "return from[at];")
            return k.take(f"{get}({self.start}, {index})", self.kind)
        return k.take(self.at(index), self.kind)

    def barrier(self):
        k = self.kernel
        text = k.pick(f"barrier({FENCES[self.space]});", FULL_BARRIER)
        return f"{k.function('void', 'void', text)}();" if k.chance(0.15) else text

    def useless_barrier(self):
        """Nothing, or a barrier for the other memory."""
        [other] = FENCES.keys() - {self.space}
        return self.kernel.pick("", f"barrier({FENCES[other]});")

    def barrier_unless(self, is_planted):
        return self.useless_barrier() if is_planted else self.barrier()

    def filled(self):
        """Sets every element, so that a race cannot also be the use of an unset value."""
        n = self.kernel.fresh("n")
        return f"""for (int {n} = l; {n} < {self.length}; {n} += {self.kernel.size}) {{
            {self.write(n, f"{n} + 60")}
        }}
        {self.barrier()}"""


class Kernel:
    def __init__(self, name, rng, has_stacked_groups=False):
        self.name, self.rng = name, rng
        self.group = rng.choice(GROUPS)
        self.counts = rng.choice(GROUP_COUNTS[len(self.group)])
        if has_stacked_groups:
            self.counts = [1] * (len(self.group) - 1) + [3]
        self.size, self.groups = math.prod(self.group), math.prod(self.counts)
        self.items = self.size * self.groups
        self.serial = itertools.count()
        self.functions, self.locals, self.parameters, self.arguments = [], [], [], []
        # What a function must be passed to hold the idiom that is being written, by name.
        self.visible = {}
        values = np.array([rng.randint(1, 50) for _ in range(self.items)], "i4")
        self.take_array("in", Array(f"{name}_in", "int", self.items, 4, values), "global const")
        self.out = Array(f"{name}_out", "uint", self.items, 4)
        self.take_array("out", self.out)
        self.take_argument("one", "int one", np.int32(1))
        self.always_visible = dict(self.visible)

    def pick(self, *choices):
        return self.rng.choice(choices)

    def chance(self, probability):
        return self.rng.random() < probability

    def fresh(self, stem):
        return f"{stem}{next(self.serial)}"

    def take_argument(self, name, declaration, argument):
        self.parameters.append(declaration)
        self.arguments.append(argument)
        self.visible[name] = declaration

    def take_array(self, name, array, space="global"):
        self.take_argument(name, f"{space} {getattr(array, 'whole', array).type} *{name}", array)

    def array(self, kind, length):
        return Array(self.fresh(f"{self.name}_a"), kind, length, BYTES[kind])

    def memory(self, space=None, kind=None, length=None):
        space, kind = space or self.pick(*FENCES), kind or self.pick(*BYTES)
        name, length, columns = self.fresh("m"), length or self.size, None
        if space == "global":
            self.take_array(name, self.array(kind, length * self.groups))
        elif self.chance(0.3):
            self.take_argument(name, f"local {kind} *{name}", LocalList(length, BYTES[kind]))
        elif length % 2 == 0 and self.chance(0.3):
            columns = length // 2
            self.locals.append(f"local {kind} {name}[2][{columns}];")
            self.visible[name] = f"local {kind} (*{name})[{columns}]"
        else:
            self.locals.append(f"local {kind} {name}[{length}];")
            self.visible[name] = f"local {kind} *{name}"
        return Memory(self, name, space, kind, length, columns)

    def function(self, result, parameters, body):
        name = self.fresh(f"{self.name}_f")
        self.functions.append(f"{result} {name}({parameters})\n{{\n{body}\n}}")
        return name

    def assign(self, place, kind, value):
        """Stores a value of any type that is made from a whole number. It fits a `char`."""
        if kind in FIELDS:
            record = self.fresh("r")
            fields = [
                self.assign(f"{record}.{name}", each, value) for name, each in FIELDS[kind].items()
            ]
            return "\n".join([f"{kind} {record};", *fields, f"{place} = {record};"])
        lane, lanes = lanes_of(kind)
        number = f"({lane})((uint)({value}) % 101u)"
        return f"{place} = {number if lanes == 1 else f'({kind})({number})'};"

    def take(self, value, kind="uint"):
        """Mixes a value of any type, or a part of it, into `acc`."""
        if kind in FIELDS:
            part = f".{self.pick(*FIELDS[kind])}"
        else:
            lanes = lanes_of(kind)[1]
            part = f".s{self.rng.randrange(lanes)}" if lanes > 1 else ""
        if self.chance(0.3):
            copy = self.fresh("v")
            return f"{kind} {copy} = {value};\nacc = acc * 31u + (uint){copy}{part};"
        return f"acc = acc * 31u + (uint)({value}){part};"

    def partner(self):
        """Another work-item of the group, and a different one for each."""
        shift = self.rng.randrange(1, self.size)
        return self.pick(f"(l + {shift}) % {self.size}", f"{self.size - 1} - l", "l ^ 1")

    def somebody(self):
        """A test that holds for one work-item of each group, or of one group."""
        local, item = self.rng.randrange(self.size), self.rng.randrange(self.items)
        return self.pick(f"l == {local}", f"i == {item}", f"l * one == {local}")

    def some(self):
        """A test that splits each group."""
        return self.pick("l % 2 == 0", f"l < {self.size // 2}", "l != 0", "(i & 1) == one")

    def everybody(self):
        """A test that holds for all, though most of these look as if they might not."""
        in_range = f"i < {self.items} * one"
        return self.pick("one == 1", "in[i] > 0", in_range, f"l / {self.size} < one")

    def ids(self):
        return f"""int l = {flat_id("get_local_id", self.group)};
            int g = {flat_id("get_group_id", self.counts)};
            int i = g * {self.size} + l;"""

    def in_function(self, body):
        parameters = ", ".join([*self.visible.values(), "uint acc"])
        name = self.function("uint", parameters, f"{self.ids()}\n{body}\nreturn acc;")
        return f"acc = {name}({', '.join(self.visible)}, acc);"

    def in_loop(self, body):
        """Two rounds or more, which all the work-items of a group make together."""
        t, body = self.fresh("t"), f"{body}\n{FULL_BARRIER}"
        rounds = self.pick("2", "one + 1", "2 + g % 2", "2 + in[i] / 99")
        return self.pick(
            f"for (int {t} = 0; {t} < {rounds}; {t}++) {{\n{body}\n}}",
            f"int {t} = 0;\ndo {{\n{body}\n{t}++;\n}} while ({t} < {rounds});",
            f"int {t} = 0;\nwhile (true) {{\n{body}\nif (++{t} >= {rounds}) break;\n}}",
            f"for (int {t} = 0; {t} <= {rounds}; {t}++) {{\nif ({t} == one) continue;\n{body}\n}}",
        )

    def in_branch(self, body):
        """Every work-item takes it."""
        other = self.pick("acc += 5u;", f"acc += 7u;\n{FULL_BARRIER}")
        value = self.pick("one", "one + in[i] / 99")
        return self.pick(
            f"if ({self.everybody()}) {{\n{body}\n}}",
            f"if (!({self.everybody()})) {{\n{other}\n}} else {{\n{body}\n}}",
            f"switch ({value}) {{\ncase 0: {{\n{other}\nbreak;\n}}\ncase 1: {{\n{body}\n}}\n"
            "default:\nacc += 3u;\n}",
        )

    def in_some_groups(self, body):
        test = self.pick("g % 2 == 0", f"i / {self.size} != one", f"in[g * {self.size}] % 2 == 0")
        return f"if ({test}) {{\n{body}\n}}"

    def placed(self, idiom, fault):
        """The idiom, in control flow that neither adds a fault nor hides the planted one."""
        self.visible = dict(self.always_visible)
        text = idiom(self, fault)
        wrappers = [self.in_loop, self.in_branch, self.in_function]
        wrappers += [] if fault else [self.in_some_groups]
        for wrap in self.rng.sample(wrappers, self.pick(0, 1, 1, 2)):
            text = wrap(text)
        return f"// {idiom.__name__}{f', with the fault: {fault}' if fault else ''}\n{text}"

    def write(self, idioms):
        """Takes pairs of an idiom and its fault or None, and gives the kernel's text."""
        parts = [self.placed(*pair) for pair in idioms]
        if not any(fault for _, fault in idioms) and self.chance(0.3):
            leave = f"if ({self.pick('g == one', f'i >= {self.items - self.size}')}) return;"
            parts.insert(self.rng.randrange(len(parts)), leave)
        if self.chance(0.3):
            parts.append(f"if ({self.some()}) {{\nout[i] = acc + 1u;\nreturn;\n}}")
        header = f"kernel void {self.name}({', '.join(self.parameters)})"
        body = [*self.locals, self.ids(), "uint acc = in[i];", *parts, "out[i] = acc;"]
        return indented("\n".join([*self.functions, header, "{", *body, "}"]))

    def launch(self):
        items = [size * count for size, count in zip(self.group, self.counts)]
        return Launch(self.name, items, self.group, self.arguments)
