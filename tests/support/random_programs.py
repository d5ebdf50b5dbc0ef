"""Seeded random block programs, each with what it should work out."""

import copy
import itertools
import random

from support import blocks as b
from support import random_terms as t
from support import values as v
from support.blocks import name as n
from support.builtins import DTYPES

ITEMS = 5
STATEMENTS = 60
LENGTH = 3


def run_all(statements, variables):
    """A statement is a block and a function, which returns "break", "continue" or None."""
    for _, run in statements:
        if jump := run(variables):
            return jump


def blocks_of(statements):
    return [block for block, _ in statements]


class Statements(t.Terms):
    def body(self, depth, in_loop):
        return [self.statement(depth - 1, in_loop) for _ in range(self.rng.randint(1, 3))]

    def statement(self, depth, in_loop=False):
        forms = [self.assignment, self.assignment, self.update, self.stepping]
        forms += [self.jump] * in_loop + [self.branch, self.loop, self.switch] * (depth > 0)
        return self.rng.choice(forms)(depth, in_loop)

    def target_and_value(self, depth):
        target = self.place()
        value = self.of(target.kind, target.lanes, depth)
        return self.target_and_value(depth) if t.are_same(target, value) else (target, value)

    def assignment(self, *_):
        target, value = self.target_and_value(self.rng.randint(1, 3))
        return v.put(target.block, "=", value.block), lambda env: target.store(
            env, value.value(env)
        )

    def update(self, *_):
        target, value = self.target_and_value(1)
        sign = self.rng.choice(t.signs_for(target.kind))
        kind = target.kind if target.lanes > 1 else t.common(target.kind)
        result = t.lane_by_lane(
            None,
            kind,
            lambda x, y: t.convert(t.calculate(sign, x, y, kind), target.kind),
            target,
            value,
        )
        return v.put(target.block, sign + "=", value.block), lambda env: target.store(
            env, result.value(env)
        )

    def stepping(self, *_):
        target, form = self.place(1), self.rng.choice(["x++", "++x", "x--", "--x"])

        def run(env):
            (old,) = env["ticks"]
            env["ticks"] = [old + (1 if "+" in form else -1)]
            target.store(env, [t.convert(old if form[0] == "x" else env["ticks"][0], target.kind)])

        return v.put(target.block, "=", b.cast(v.step("ticks", form), target.kind)), run

    def jump(self, *_):
        test, word = self.condition(1, 0), self.rng.choice(["break", "continue"])
        return b.when(test.block, [b.jump(word)]), lambda env: word if test.value(env)[0] else None

    def branch(self, depth, in_loop):
        test, yes, no = self.condition(1, 1), self.body(depth, in_loop), self.body(depth, in_loop)
        block = b.when(test.block, blocks_of(yes), blocks_of(no))
        return block, lambda env: run_all(yes if test.value(env)[0] else no, env)

    def loop(self, depth, _):
        body, counter = self.body(depth, True), f"round{depth}"
        inside = [v.put("ticks", "+=", n(counter)), *blocks_of(body)]
        more = b.compare(v.step(counter, "++x"), "<", 3)
        block, rounds = self.rng.choice(
            [
                (b.count(counter, 1, 6, *inside, step=2), [1, 3, 5]),
                (
                    b.for_loop(counter, 5, b.compare(n(counter), ">", 0), n(counter) // 2, *inside),
                    [5, 2, 1],
                ),
                (b.repeat(1, b.declare(counter, 0), b.loop(more, *inside)), [1, 2]),
                (b.repeat(1, b.declare(counter, 0), b.do_while(more, *inside)), [0, 1, 2]),
            ]
        )

        def run(env):
            for count in rounds:
                env["ticks"] = [env["ticks"][0] + count]
                if run_all(body, env) == "break":
                    break

        return block, run

    def switch(self, depth, _):
        key, labels = self.index(4), self.rng.sample([0, 1, None], 3)
        cases = [
            (self.body(depth, False), self.rng.choice(["LEAVE", "FALL_THROUGH"])) for _ in labels
        ]

        def run(env):
            (value,) = key.value(env)
            for body, end in cases[labels.index(value if value in labels else None) :]:
                run_all(body, env)
                if end == "LEAVE":
                    break

        blocks = [
            b.case(label, *blocks_of(body), end=end) for label, (body, end) in zip(labels, cases)
        ]
        return b.switch(key.block, *blocks), run


def element_of(build, kind, lanes, find_list, position=None):
    def make(terms):
        if position is not None:
            return t.part(build(position), kind, lanes, lambda env: (find_list(env), position))
        index = terms.index(LENGTH)
        return t.part(
            build(index.block), kind, lanes, lambda env: (find_list(env), index.value(env)[0])
        )

    return make


class Program:
    """One function full of random statements, which every item runs on its own numbers."""

    def __init__(self, seed):
        self.rng = rng = random.Random(seed)
        self.types = {f"v{i}": (kind, 1) for i, kind in enumerate(DTYPES)}
        self.types |= {
            f"w{i}": (rng.choice(list(DTYPES)), lanes) for i, lanes in enumerate([2, 3, 4, 8, 8])
        }
        self.fields = {f"f{i}": (rng.choice(list(DTYPES)), rng.choice([1, 3, 4])) for i in range(3)}
        self.listed = (rng.choice(list(DTYPES)), rng.choice([1, 2]))
        self.terms = Statements(rng, [*self.variables(self.types), *self.parts()])
        self.records = [
            v.record(
                "Inner", *[v.has(text, t.type_name(*type_)) for text, type_ in self.fields.items()]
            ),
            v.record(
                "Outer", v.has("items", t.type_name(*self.listed), LENGTH), v.has("inner", "Inner")
            ),
        ]
        self.functions = list(map(self.function, ["first", "second"]))
        self.slots = [t.variable("ticks", "int")]
        for position in range(LENGTH):
            self.slots += [make(None) for make in self.elements(position)]
        for make in [*self.variables(self.types), *self.members()]:
            self.slots.append(make(None))
        self.slots = [
            t.some_lanes(each, [i]) if each.lanes > 1 else each
            for each in self.slots
            for i in range(each.lanes)
        ]

    @staticmethod
    def variables(types):
        return [lambda _, text=text: t.variable(text, *types[text]) for text in types]

    def members(self):
        def member(text):
            block = v.field(v.field("record", "inner"), text)
            return lambda _: t.part(block, *self.fields[text], lambda env: (env, text))

        return list(map(member, self.fields))

    def elements(self, position=None):
        return [
            element_of(
                lambda i: b.element("list", i), *self.listed, lambda env: env["list"], position
            ),
            element_of(
                lambda i: v.field("record", "items", i),
                *self.listed,
                lambda env: env["items"],
                position,
            ),
        ]

    def parts(self):
        return [*self.members(), *self.elements()]

    def function(self, name):
        parameters = {
            text: self.types[text] for text in [*self.rng.sample(list(self.types)[:10], 2), "w3"]
        }
        result = t.Terms(self.rng, self.variables(parameters)).any(1, 2)
        self.terms.functions.append((name, parameters, result))
        takes = [b.takes(text, t.type_name(*type_)) for text, type_ in parameters.items()]
        return b.function(name, result.kind, takes, b.returns(result.block))

    def start(self, numbers):
        env = {text: [0] * lanes for text, (_, lanes) in {**self.types, **self.fields}.items()}
        env |= {text: [[0] * self.listed[1]] * LENGTH for text in ("list", "items")}
        for slot, number in zip(self.slots, numbers):
            slot.store(env, [t.convert(number, slot.kind)])
        return env

    def grow(self, envs):
        """Yields statements that are defined for every item, and runs them."""
        while True:
            block, run = self.terms.statement(2)
            trials = copy.deepcopy(envs)
            try:
                for env in trials:
                    run(env)
            except t.Unspecified:
                continue
            envs[:] = trials
            yield block

    def xml(self, statements):
        # The checker warns of a function that nothing calls.
        called = b.stack_text(statements, itertools.count())
        functions = [each for each in self.functions if f">{each.fields['NAME']}<" in called]

        def cells(array):
            return [b.element(array, n("item"), i) for i in range(len(self.slots))]

        work = b.function(
            "work",
            "void",
            [
                b.takes("item", "int"),
                b.takes("given", "int", 2),
                b.takes("wholes", "long", 2),
                b.takes("reals", "double", 2),
            ],
            b.declare("ticks", 0),
            *[b.declare(text, 0, t.type_name(*type_)) for text, type_ in self.types.items()],
            b.declare("record", v.zeros("Outer")),
            b.array("list", t.type_name(*self.listed), LENGTH),
            *[
                v.put(slot.block, "=", b.cast(cell, slot.kind))
                for slot, cell in zip(self.slots, cells("given"))
            ],
            *statements,
            *[
                v.put(real, "=", slot.block)
                if slot.kind in t.REALS
                else v.put(whole, "=", b.cast(slot.block, "long"))
                for slot, whole, real in zip(self.slots, cells("wholes"), cells("reals"))
            ],
        )
        host, device = [
            b.do("work", n("item"), n("given"), n(f"{side}_long"), n(f"{side}_double"))
            for side in ("host", "device")
        ]
        return b.project(
            *self.records,
            *functions,
            work,
            b.array("given", "int", b.shape(1, 1), role="input"),
            *[
                b.array(f"{side}_{kind}", kind, b.same_as("given"))
                for side in ("host", "device")
                for kind in ("long", "double")
            ],
            b.count("item", 0, ITEMS, host),
            b.parallel("item", ITEMS, device),
        )
