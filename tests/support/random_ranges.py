"""Seeded random kernels of whole numbers, each with an interpreter that notes what goes wrong.

A part of a kernel is a pair: its block, and a function that runs it for one work-item. After a
fault it goes on as server/compiler/analysis/proofs.h says that checked code does.
"""

import operator
import random
from dataclasses import dataclass, field

from support import blocks as b

RANGES = {
    "char": (-(2**7), 2**7 - 1),
    "uchar": (0, 2**8 - 1),
    "int": (-(2**31), 2**31 - 1),
    "uint": (0, 2**32 - 1),
    "long": (-(2**63), 2**63 - 1),
}
ARRAYS = {"list": 1, "matrix": 2, "target": 1, "scratch": 1}
SCALARS = {"n": "int", "k": "int", "u": "uint"}
TILE = 4
MOST_ROUNDS = 6
COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}
QUERIES = ["global_id"] * 6 + ["local_id", "group_id", "global_size", "local_size", "num_groups"]


def quotient(x, y):
    return abs(x) // abs(y) * (1 if (x < 0) == (y < 0) else -1)


# For each, its name in an update, how its block is made, and its exact result.
OPERATORS = {
    "+": ("ADD", operator.add, operator.add),
    "-": ("MINUS", operator.sub, operator.sub),
    "*": ("MULTIPLY", operator.mul, operator.mul),
    "/": ("QUOTIENT", operator.floordiv, quotient),
    "%": ("REMAINDER", operator.mod, lambda x, y: x - y * quotient(x, y)),
    "&": ("BIT_AND", None, operator.and_),
    "|": ("BIT_OR", None, operator.or_),
    "^": ("BIT_XOR", None, operator.xor),
    "<<": ("SHIFT_LEFT", None, operator.lshift),
    ">>": ("SHIFT_RIGHT", None, operator.rshift),
}


def wrap(value, type_name):
    low, high = RANGES[type_name]
    return (value - low) % (high - low + 1) + low


def any_value(chance, type_name):
    low, high = RANGES[type_name]
    is_extreme = chance.random() < 0.15
    value = chance.choice([low, high, high - 1, high // 2]) if is_extreme else chance.randint(-2, 8)
    return wrap(value, type_name)


class Jump(Exception):
    """Its arguments are its kind, and the result of a function."""


@dataclass
class WorkItem:
    chance: random.Random
    answers: dict  # by query and dimension
    shapes: dict
    variables: dict
    faults: set = field(default_factory=set)  # of a block's id and what went wrong there
    targets: set = field(default_factory=set)  # the elements of `target` that it used
    was_cut_short: bool = False

    def calculate(self, site, sign, type_name, x, y):
        if sign in ("<<", ">>"):
            y %= 64 if type_name == "long" else 32
        exact = None if sign in "/%" and y == 0 else OPERATORS[sign][2](x, y)
        must_fit = quotient(x, y) if sign == "%" and y else exact
        is_tested = sign in "+-*/%" and type_name != "uint"
        if exact is None or (is_tested and wrap(must_fit, type_name) != must_fit):
            self.faults.add((site, "operation"))
            return x
        return wrap(exact, type_name)

    def access(self, site, array, indices):
        bad = [axis for axis, i in enumerate(indices) if not 0 <= i < self.shapes[array][axis]]
        self.faults |= {(site, f"index {axis}") for axis in bad}
        if array == "target" and not bad:
            self.targets.add(indices[0])
        return 0 if bad else any_value(self.chance, "int")

    def read(self, name, type_name):
        if self.variables[name] is None:
            self.faults.add((name, "set"))
            return any_value(self.chance, type_name)
        return self.variables[name]


def run_all(parts, item):
    for _, run in parts:
        run(item)


def run_loop(item, goes_on, body, step):
    for _ in range(MOST_ROUNDS):
        if not goes_on(item):
            return
        try:
            run_all(body, item)
        except Jump as jump:
            if jump.args[0] == "return":
                raise
            if jump.args[0] == "break":
                return
        step(item)
    item.was_cut_short = True


def blocks_of(parts):
    return [block for block, _ in parts]


class RandomKernel:
    def __init__(self, seed):
        self.chance = random.Random(seed)
        self.count = 0
        self.visible = {"x": "int"}
        self.fixed = set()  # the counters, which cannot be set
        self.loops = 0
        self.in_function = True
        self.helper = [*self.statements(1, 1), self.leave(is_last=True)]
        self.in_function = False
        self.visible = dict(SCALARS)
        self.body = self.statements(2, self.chance.randint(2, 4))

    def project(self, *host):
        parameters = [b.takes(name, "int", ARRAYS[name]) for name in ("list", "matrix", "target")]
        parameters += [b.takes_local("scratch", "int")]
        parameters += [b.takes(*scalar) for scalar in SCALARS.items()]
        tile = b.local_array("tile", "int", TILE)
        helper_takes = [b.takes("x", "int"), b.takes("list", "int", 1)]
        return b.project(
            *host,
            b.kernel("tried", parameters, tile, *blocks_of(self.body)),
            b.function("helper", "int", helper_takes, *blocks_of(self.helper)),
        )

    def run(self, item):
        try:
            run_all(self.body, item)
        except Jump:
            pass

    def fresh(self):
        self.count += 1
        return f"v{self.count}"

    def pick(self, weights, *arguments):
        return self.chance.choices(list(weights), list(weights.values()))[0](*arguments)

    # Numbers. None is a bare literal, so each has the type that is asked for.

    def number(self, type_name, depth):
        weights = {self.variable: 5, self.grid_query: 3, self.size: 1}
        if depth > 0:
            weights |= {self.operation: 10, self.built_in: 2, self.choice: 1, self.load: 0.5}
            weights |= {self.detour: 1, self.invocation: 0 if self.in_function else 0.7}
        block, run, own_type = self.pick(weights, type_name, depth - 1)
        if own_type == type_name:
            return block, run
        return b.cast(block, type_name), lambda item: wrap(run(item), type_name)

    def operand(self, type_name, depth):
        if self.chance.random() < 0.5:
            return self.number(type_name, depth)
        value = self.chance.choice([1, 1, 1, 2, 2, 3, 4, 7, 2**30, -1, -3])
        value = abs(value) if type_name == "uint" else value
        return value, lambda item: value

    def variable(self, *_):
        latest_first = list(reversed(self.visible.items()))
        name, type_name = latest_first[int(self.chance.random() ** 2 * len(latest_first))]
        return b.name(name), lambda item: item.read(name, type_name), type_name

    def grid_query(self, *_):
        key = self.chance.choice(QUERIES), self.chance.choice([0, 0, 0, 1])
        return b.work_item(f"get_{key[0]}", key[1]), lambda item: item.answers[key], "int"

    def array(self):
        return "list" if self.in_function else self.chance.choice([*ARRAYS, "list", "tile"])

    def size(self, *_):
        array = self.array()
        axis = self.chance.randrange(ARRAYS.get(array, 1))
        query = ["rows", "columns"][axis] if array == "matrix" else "length"
        return b.size(array, query), lambda item: item.shapes[array][axis], "int"

    def sign_and_operand(self, type_name, depth):
        sign = self.chance.choice([*OPERATORS, *"++++---**/%"])
        if sign in ("<<", ">>") and self.chance.random() < 0.7:
            places = self.chance.choice([1, 2, 30])
            return sign, (places, lambda item: places)
        return sign, (self.number if sign in ("<<", ">>") else self.operand)(type_name, depth)

    def combine(self, type_name, first, sign, second):
        (left, x), (right, y), site = first, second, self.fresh()
        make = OPERATORS[sign][1]
        block = make(left, right) if make else b.bits(left, sign, right)
        return block.set(id=site), lambda item: item.calculate(
            site, sign, type_name, x(item), y(item)
        )

    def operation(self, type_name, depth):
        first = self.number(type_name, depth)
        return *self.combine(type_name, first, *self.sign_and_operand(type_name, depth)), type_name

    def built_in(self, type_name, depth):
        name = self.chance.choice(["min", "max", "clamp", "abs"])
        parts = [self.number(type_name, depth)]
        parts += [self.operand(type_name, 0) for _ in range({"clamp": 2, "abs": 0}.get(name, 1))]

        def run(item):
            x, *others = [part(item) for _, part in parts]
            if name == "clamp" and others[0] > others[1]:
                return item.chance.choice(others)
            results = {"min": min, "max": max, "clamp": lambda *three: sorted(three)[1]}
            return wrap(results.get(name, abs)(x, *others), type_name)

        return b.call(name, *blocks_of(parts)), run, type_name

    def choice(self, type_name, depth):
        test, holds = self.test(0)
        (first, x), (second, y) = self.number(type_name, depth), self.operand(type_name, depth)
        block = b.choice(test, first, second)
        return block, lambda item: x(item) if holds(item) else y(item), type_name

    def detour(self, _, depth):
        wide, other = self.chance.choice(["int", "uint", "long"]), self.chance.choice(list(RANGES))
        block, run = self.number(wide, depth + 1)
        return b.cast(block, other), lambda item: wrap(run(item), other), other

    def element(self, array, indices):
        site = self.fresh()
        block = b.element(array, *blocks_of(indices)).set(id=site)
        return block, lambda item: item.access(site, array, [run(item) for _, run in indices])

    def load(self, _, depth):
        array = self.array()
        indices = [self.number("int", depth) for _ in range(ARRAYS.get(array, 1))]
        return *self.element(array, indices), "int"

    def invocation(self, _, depth):
        block, argument = self.number("int", depth)

        def run(item):
            item.variables["x"] = argument(item)
            try:
                run_all(self.helper, item)
            except Jump as jump:
                return jump.args[1]

        return b.invoke("helper", block, b.name("list")), run, "int"

    def test(self, depth):
        if depth > 0 and self.chance.random() < 0.4:
            (left, x), (right, y) = self.test(depth - 1), self.test(depth - 1)
            return self.chance.choice(
                [
                    (b.logic(left, "and", right), lambda item: x(item) and y(item)),
                    (b.logic(left, "or", right), lambda item: x(item) or y(item)),
                    (b.negation(left), lambda item: not x(item)),
                ]
            )
        type_name = self.chance.choice(["int"] * 6 + ["uint", "long"])
        first = self.number(type_name, self.chance.choice([0, 0, 1]))
        return self.comparison(first, self.operand(type_name, self.chance.choice([0, 1])))

    def comparison(self, first, second, signs=tuple(COMPARISONS)):
        (left, x), (right, y), sign = first, second, self.chance.choice(signs)
        return b.compare(left, sign, right), lambda item: COMPARISONS[sign](x(item), y(item))

    # Statements

    def statements(self, depth, count):
        outer = dict(self.visible)
        weights = {self.declaration: 4, self.unset: 0.5, self.assignment: 3, self.use: 4}
        weights |= {self.own_use: 0 if self.in_function else 1, self.leave: 1}
        if depth > 0:
            weights |= {self.branch: 4, self.counting: 1.5, self.stepping: 1.5, self.looping: 1}
            weights |= {self.switch: 0.3}
        parts = [self.pick(weights, depth - 1) for _ in range(count)] + [self.use(0)]
        self.visible = outer
        return parts

    def inner(self, depth):
        return self.statements(depth, self.chance.randint(0, 2))

    @staticmethod
    def setter(name, run):
        return lambda item: item.variables.update({name: run(item)})

    def declaration(self, _):
        name, type_name = self.fresh(), self.chance.choice(["int"] * 6 + ["uint", "long"])
        block, run = self.number(type_name, self.chance.choice([0, 1, 1, 2]))
        self.visible[name] = type_name
        return b.declare(name, block, type_name), self.setter(name, run)

    def unset(self, _):
        name = self.fresh()
        self.visible[name] = "int"
        block = b.Block("var_unset", {"NAME": name, "TYPE": "int"}).set(id=name)
        return block, self.setter(name, lambda item: None)

    def assignment(self, _):
        name = self.chance.choice([name for name in self.visible if name not in self.fixed])
        type_name, site = self.visible[name], self.fresh()
        if self.chance.random() < 0.4:
            block, run = self.operand(type_name, 1)
            return b.assign(name, block), self.setter(name, run)
        sign, (amount, run) = self.sign_and_operand(type_name, 0)
        block = b.Block("assign", {"OP": OPERATORS[sign][0]}, TARGET=b.name(name), VALUE=amount)
        return block.set(id=site), self.setter(
            name,
            lambda item: item.calculate(
                site, sign, type_name, item.read(name, type_name), run(item)
            ),
        )

    def use(self, _):
        block, run, _ = self.load("int", self.chance.choice([0, 0, 1, 1, 2]))
        return b.declare(self.fresh(), block), run

    def own_use(self, _):
        def global_id(dimension):
            block = b.work_item("get_global_id", dimension)
            return block, lambda item: item.answers["global_id", dimension]

        index = global_id(self.chance.choice([0, 0, 1]))
        for sign in self.chance.choice(["", "+", "*+"]):
            is_id = sign == "+" and self.chance.random() < 0.5
            other = global_id(0) if is_id else self.operand("int", 0)
            index = self.combine("int", index, sign, other)
        block, run = self.element("target", [index])
        return b.Block("assign", {"OP": "NONE"}, TARGET=block, VALUE=1), run

    def leave(self, _=0, is_last=False):
        kind = self.chance.choice(["return"] + ["break", "continue"] * min(self.loops, 1))
        value, result = self.number("int", 1) if self.in_function else (None, lambda item: None)
        block = b.jump(kind) if kind != "return" else b.returns(value) if value else b.stop()

        def run(item):
            raise Jump(kind, result(item) if kind == "return" else None)

        if is_last:
            return block, run
        test, holds = self.test(1)
        return b.when(test, [block]), lambda item: holds(item) and run(item)

    def branch(self, depth):
        arms = [(self.test(2), self.inner(depth)) for _ in range(self.chance.choice([1, 1, 2]))]
        otherwise = self.inner(depth) if self.chance.random() < 0.5 else []
        sockets = [part for test, body in arms for part in (test[0], blocks_of(body))]

        def run(item):
            run_all(next((body for (_, holds), body in arms if holds(item)), otherwise), item)

        return b.when(*sockets, *([blocks_of(otherwise)] if otherwise else [])), run

    def switch(self, depth):
        value, chosen = self.number("int", 0)
        loops, self.loops = self.loops, 0
        bodies = [self.inner(depth) for _ in range(2)]
        self.loops = loops
        cases = [b.case(i, *blocks_of(body), end="FALL_THROUGH") for i, body in enumerate(bodies)]

        def run(item):
            for body in {0: bodies, 1: bodies[1:]}.get(chosen(item), []):
                run_all(body, item)

        return b.switch(value, *cases), run

    def loop_body(self, depth, counter=None):
        self.loops += 1
        body = self.inner(depth)
        self.loops -= 1
        self.visible.pop(counter, None)
        return body

    def counting(self, depth):
        name, site = self.fresh(), self.fresh()
        (first, start), (limit, end) = self.operand("int", 0), self.number("int", 1)
        sign, word = self.chance.choice([("<", "LT"), ("<=", "LTE"), (">=", "GTE")])
        by = self.chance.choice([1, 1, 3])
        self.visible[name] = "int"
        self.fixed.add(name)
        body = self.loop_body(depth, name)

        def step(item):
            way = "-" if sign == ">=" else "+"
            item.variables[name] = item.calculate(site, way, "int", item.variables[name], by)

        def run(item):
            item.variables[name] = start(item)
            run_loop(item, lambda _: COMPARISONS[sign](item.variables[name], end(item)), body, step)

        block = b.count(name, first, limit, *blocks_of(body), step=by, operator=word)
        return block.set(id=site), run

    def stepping(self, depth):
        name, (first, start) = self.fresh(), self.operand("int", 1)
        self.visible[name] = "int"
        counter = b.name(name), lambda item: item.variables[name]
        test, holds = self.comparison(counter, self.operand("int", 0))
        following, advance = self.combine("int", counter, *self.sign_and_operand("int", 0))
        body = self.loop_body(depth, name)

        def run(item):
            item.variables[name] = start(item)
            run_loop(item, holds, body, self.setter(name, advance))

        return b.for_loop(name, first, test, following, *blocks_of(body)), run

    def looping(self, depth):
        (test, holds), body = self.test(1), self.loop_body(depth)
        if self.chance.random() < 0.7:
            return b.loop(test, *blocks_of(body)), lambda item: run_loop(item, holds, body, id)

        def run(item):
            first = iter([True])
            run_loop(item, lambda _: next(first, False) or holds(item), body, id)

        return b.do_while(test, *blocks_of(body)), run
