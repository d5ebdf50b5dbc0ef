"""Random programs that keep moving arrays between the host, the device and several queues."""

import random

from support import blocks as b
from support import host as h
from support.blocks import name as n

LENGTH = 3


class Mover:
    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.has_queues = seed % 2 == 1
        self.functions = []
        self.names = 0

    def new_name(self, prefix):
        self.names += 1
        return f"{prefix}{self.names}"

    def element(self, arrays):
        return b.element(self.rng.choice(arrays), self.rng.randrange(LENGTH))

    def condition(self, arrays):
        return b.compare(self.element(arrays) % 2, "==", 0)

    def simple(self, arrays):
        rng = self.rng
        one, other = rng.sample(arrays, 2)
        mixed = (b.element(one, n("i")) * 3 + b.element(other, n("i")) + n("i") + 1) % 101
        return rng.choice(
            [
                b.store(one, [rng.randrange(LENGTH)], (self.element(arrays) + 7) % 101),
                b.show_arrays(one),
                b.parallel("i", n(one), b.store(one, [n("i")], mixed)),
                b.parallel("i", n(one), b.store(one, [n("i")], mixed)),
                b.swap(one, other),
                h.copy(one, other),
                h.fill(one, rng.randrange(101)),
            ]
        )

    def through_buffer(self, arrays):
        """Its transfers are not waited for, so whatever comes next must wait."""
        name = self.new_name("buffer")
        return [
            h.buffer(name, "int", LENGTH),
            h.write(self.rng.choice(arrays), name, "GO_ON"),
            b.parallel("i", n(name), b.add_to(name, [n("i")], 1)),
            h.read(name, self.rng.choice(arrays), "GO_ON"),
        ]

    def statements(self, arrays, depth, exits, queues):
        rng = self.rng
        arrays = list(arrays)
        found = []

        def body(*more_exits):
            return self.statements(arrays, depth - 1, [*exits, *more_exits], queues)

        for _ in range(rng.randint(2, 4)):
            kind = rng.randrange(12 if depth > 0 else 5)
            if kind == 0 and exits:
                found.append(b.when(self.condition(arrays), [rng.choice(exits)(arrays)]))
            elif kind == 1 and self.functions:
                call = b.invoke(rng.choice(self.functions), *map(n, rng.sample(arrays, 2)))
                found.append(b.show(call))
            elif kind == 5:
                jumps = [lambda _: b.jump("break"), lambda _: b.jump("continue")]
                found.append(b.repeat(rng.randrange(4), *body(*jumps)))
            elif kind == 6:
                found.append(b.when(self.condition(arrays), body(), body()))
            elif kind == 7:
                left = self.new_name("left")
                goes_on = b.logic(b.compare(n(left), ">", 0), "and", self.condition(arrays))
                found += [b.declare(left, 3), b.loop(goes_on, b.change(left, -1), *body())]
            elif kind == 8:
                arrays.append(self.new_name("array"))
                found.append(b.array(arrays[-1], "int", LENGTH))
            elif kind == 9:
                found += self.through_buffer(arrays)
            elif kind >= 10 and queues:
                found.append(h.on_queue(rng.choice(queues), *body()))
            else:
                found.append(self.simple(arrays))
        return found

    def function(self):
        arrays = ["p", "q"]
        body = self.statements(arrays, 1, [lambda seen: b.returns(self.element(seen))], [])
        self.functions.append(self.new_name("step"))
        parameters = [b.takes(name, "int", 1) for name in arrays]
        return b.function(self.functions[-1], "int", parameters, *body, b.returns(0))

    def project(self):
        arrays = ["a", "b", "c"]
        queues = ["first", "second"] if self.has_queues else []
        orders = ["in_order", self.rng.choice(["in_order", "any_order"])]
        return b.project(
            *[self.function() for _ in range(3)],
            b.array("a", "int", LENGTH, b.formula("i", n("i"))),
            b.array("b", "int", LENGTH, b.random_fill(0, 100, 1)),
            b.array("c", "int", LENGTH),
            *[h.queue(name, order=order) for name, order in zip(queues, orders)],
            *[block for _ in range(4) for block in self.statements(arrays, 3, [], queues)],
            b.show_arrays(*arrays),
        )
