"""What the range analysis proves of kernels: nothing that is false, and enough of the examples."""

import itertools
import json
import operator
import os
import random
import subprocess
from pathlib import Path

import pytest

from support import blocks as b
from support import random_ranges
from support.blocks import compare, element, name, size, store, when
from support.product import diagnostics_of
from support.random_ranges import ARRAYS, SCALARS, RandomKernel, WorkItem
from support.server import BLOCKCL, ROOT
from support.values import after_putting, hint, put, unset

pytestmark = pytest.mark.sanitized

SEEDS = int(os.environ.get("PROOF_SEEDS", 300))
LAUNCHES = 12
OPERATORS = {
    "+": operator.add,
    "*": operator.mul,
    "/": operator.floordiv,
    "&": operator.and_,
    "|": operator.or_,
}


def proofs_of_files(files):
    """For each, its kernels and device functions by name, or None if it has an error."""
    program = Path(BLOCKCL).parent / "tests" / "unit" / "print_proofs"
    done = subprocess.run([program, *files], capture_output=True, text=True, check=True)
    return [json.loads(line) for line in done.stdout.splitlines()]


def proofs_of(folder, projects):
    files = [folder / f"{number}.xml" for number in range(len(projects))]
    for file, text in zip(files, projects):
        file.write_text(text)
    return proofs_of_files(files)


class Launch:
    def __init__(self, chance):
        self.group = [chance.choice([1, 2, 4]), chance.choice([1, 1, 2]), 1]
        self.groups = [chance.randint(1, 3), chance.choice([1, 1, 2]), 1]
        self.items = [group * count for group, count in zip(self.group, self.groups)]
        self.first = [chance.choice([0] * 6 + [2, 2 * 10**9 - 12]), 0, 0]
        self.scalars = {
            text: random_ranges.any_value(chance, type_name) for text, type_name in SCALARS.items()
        }
        self.shapes = {
            text: [chance.choice([1, 3, 5, 8, 30, 2 * 10**9]) for _ in range(rank)]
            for text, rank in ARRAYS.items()
        } | {"tile": [random_ranges.TILE]}

    def input(self, word, parameters):
        kind, position = word.split(":")
        if kind in ("first", "items", "group", "groups"):
            return getattr(self, kind)[int(position)]
        text, *query = parameters[int(position)].split()
        if text in self.scalars:
            return self.scalars[text]
        count = self.shapes[text][-1 if "columns" in (kind, *query) else 0]
        return 4 * count if kind == "bytes" else count

    def meets(self, kernel):
        stack = [True]
        for word in (kernel["assumptions"] or "").split():
            if word == "?":
                stack[-1] = stack[-1] >= 0
            elif word in OPERATORS:
                stack[-2:] = [OPERATORS[word](*stack[-2:])]
            else:
                stack.append(self.input(word, kernel["parameters"]) if ":" in word else int(word))
        return stack[-1]

    def tighten(self, kernel):
        """Makes each array as small as the assumptions allow, so that one too few would show."""
        for shape in (self.shapes[text] for text in ARRAYS):
            for axis, most in enumerate(shape):
                for shape[axis] in [*range(min(most, 16)), most]:
                    if self.meets(kernel):
                        break

    def host(self):
        arrays = [text for text in ARRAYS if text != "scratch"]
        sizes = {text: b.shape(*x) if len(x) > 1 else x[0] for text, x in self.shapes.items()}
        arguments = [*map(name, arrays), sizes["scratch"], *self.scalars.values()]
        items, group = b.shape(*self.items[1::-1]), b.shape(*self.group[1::-1])
        return [
            *[b.array(text, "int", sizes[text]) for text in arrays],
            b.launch("tried", items, *arguments, group=group),
        ]

    def work_items(self, chance):
        for ids in itertools.product(range(self.items[0]), range(self.items[1])):
            answers = {}
            for dimension, position in enumerate(ids):
                group = self.group[dimension]
                answers |= {
                    ("global_id", dimension): self.first[dimension] + position,
                    ("local_id", dimension): position % group,
                    ("group_id", dimension): position // group,
                    ("global_size", dimension): self.items[dimension],
                    ("local_size", dimension): group,
                    ("num_groups", dimension): self.groups[dimension],
                }
            yield WorkItem(chance, answers, self.shapes, dict(self.scalars))


def test_nothing_that_is_proven_goes_wrong(tmp_path):
    kernels = [RandomKernel(seed) for seed in range(SEEDS)]
    all_proofs = proofs_of(tmp_path, [kernel.project() for kernel in kernels])
    proven_count = met_count = fault_count = 0
    for seed, (kernel, proofs) in enumerate(zip(kernels, all_proofs)):
        assert proofs, f"seed {seed} has an error"
        chance = random.Random(seed)
        sites = {(id, what): proof for code in proofs.values() for id, what, proof in code["sites"]}
        proven_count += sum(proof != "none" for proof in sites.values())
        for _ in range(LAUNCHES):
            launch = Launch(chance)
            is_met = launch.meets(proofs["tried"])
            if is_met:
                launch.tighten(proofs["tried"])
            met_count += is_met
            targets = []
            for item in launch.work_items(chance):
                kernel.run(item)
                targets += item.targets
                fault_count += len(item.faults)
                for fault in item.faults:
                    allowed = ["none"] if is_met else ["none", "assumed"]
                    assert sites[fault] in allowed, (seed, fault, vars(launch), item.answers)
            if is_met and "target" in proofs["tried"]["own_places"]:
                assert len(targets) == len(set(targets)), (seed, vars(launch))
    assert min(proven_count, met_count, fault_count) > SEEDS


def test_an_index_that_is_warned_of_goes_wrong():
    warned_count = 0
    for seed in range(SEEDS // 3):
        kernel, chance = RandomKernel(seed), random.Random(seed)
        launch = Launch(chance)
        launch.first = [0, 0, 0]
        warned = {
            item["block"]
            for item in diagnostics_of(kernel.project(*launch.host()))
            if item["code"] == "out-of-bounds"
        }
        items = list(launch.work_items(chance))
        for item in items:
            kernel.run(item)
        faults = set().union(*(item.faults for item in items))
        # The warnings take it that nothing else has gone wrong first.
        if any(item.was_cut_short for item in items) or "operation" in dict(faults).values():
            continue
        assert warned <= {site for site, _ in faults}, (seed, vars(launch))
        warned_count += len(warned)
    assert warned_count > SEEDS // 30


# For each kernel, the arrays of which each work-item has its own elements.
FULLY_PROVEN = {
    "bfs": {"compute_grew": ["next"]},
    "blur": {"blur": []},
    "heat": {"compute_next": ["next"]},
    "histogram": {"histogram": []},
    "mandelbrot": {"compute_counts": ["counts"]},
    "matmul_naive": {"compute_c": ["c"]},
    "matmul_tiled": {"matmul_tiled": ["c"]},
    "nbody": {"compute_velocities": ["velocities"], "compute_positions": ["positions"]},
    "pi": {"compute_parts": ["parts"]},
    "reduction": {"sum_groups": []},
    "running_average": {"running_average": ["sums", "averages", "clamped"]},
    "vector_add": {"vector_add": ["result"]},
}


def unproven(kernel):
    return [what for _, what, proof in kernel["sites"] if proof == "none"]


@pytest.mark.parametrize("example", FULLY_PROVEN)
def test_an_example_needs_no_tests(example):
    (proofs,) = proofs_of_files([ROOT / "examples" / f"{example}.xml"])
    for kernel, own_places in FULLY_PROVEN[example].items():
        assert proofs[kernel]["sites"] and unproven(proofs[kernel]) == []
        assert proofs[kernel]["own_places"] == own_places


@pytest.mark.parametrize("example, data_sums", [("matrix_sum", 1), ("life", 2)])
def test_only_the_sums_of_data_need_tests(example, data_sums):
    (proofs,) = proofs_of_files([ROOT / "examples" / f"{example}.xml"])
    assert sum(map(unproven, proofs.values()), []) == ["operation"] * data_sums


x, y, w = name("x"), name("y"), name("w")


def prove_kernel(folder, *body, functions=()):
    parameters = [b.takes("a", "int", 1), b.takes("w", "int")]
    ids = [b.declare("x", b.work_item()), b.declare("y", b.work_item(dimension=1))]
    project = b.project(b.kernel("k", parameters, *ids, *body), *functions)
    return proofs_of(folder, [project])[0]["k"]


def address(place):
    return b.declare("p", b.Block("pointer_address", TARGET=place))


flat = store("a", [y * w + x], 1)


@pytest.mark.parametrize(
    "is_own, body",
    [
        (True, [when(compare(x, "<", w), [flat])]),
        (True, [b.count("c", 0, 3, store("a", [(y * w + x) * 3 + name("c")], 1))]),
        (False, [store("a", [x + y], 1)]),
        (False, [store("a", [x], y)]),
        (False, [flat, store("a", [y * w + x + 1], 1)]),
        (False, [flat, address(element("a", y * w + x))]),
    ],
)
def test_own_places_of_flat_indices(is_own, body, tmp_path):
    assert prove_kernel(tmp_path, *body)["own_places"] == ["a"] * is_own


@pytest.mark.parametrize(
    "hidden_change",
    [[], [address(x)], [b.Block("raw_statement", {"TEXT": "goto inside;"})], [hint("x")]],
)
def test_a_guard_counts_unless_the_variable_may_change_unseen(hidden_change, tmp_path):
    inside = b.logic(compare(x, ">=", 0), "and", compare(x, "<", size("a")))
    kernel = prove_kernel(tmp_path, *hidden_change, when(inside, [store("a", [x], 1)]))
    assert [proof for *_, proof in kernel["sites"]] == ["none" if hidden_change else "certain"]


def read_four(index):
    return b.declare("read", element("four", index))


def skips_a_reset(reset):
    body = [b.assign("k", element("a", 0)), when(compare(x, ">", 0), [reset]), b.assign("k", 0)]
    return b.do_while(compare(element("four", k), ">", 0), *body)


def doubles(first):
    j = name("j")
    return b.for_loop("j", first, compare(j, "<", 3), j * 2, read_four(j + 1))


def halves(type_name):
    d = name("d")
    return [b.declare("d", b.cast(element("a", 0), type_name)), read_four(d - d // 2 * 2)]


def stored_in(target):
    return [read_four(after_putting(target, "=", 7) - 7)]


def halved_in_a_test(loop):
    halves_k = compare(after_putting("k", ">>=", 1), ">", element("a", 0))
    return [b.assign("k", 7), loop(halves_k, b.declare("idle", 0)), read_four(k)]


k = name("k")
# The first of each pair is safe, and the second only seems so.
NEAR_MISSES = {
    "a continue": ([skips_a_reset(b.jump("break"))], [skips_a_reset(b.jump("continue"))]),
    "doubling": ([doubles(1)], [doubles(-1)]),
    "a store that is not made": (stored_in(k), stored_in(element("a", 0))),
    "a test that is not made": (halved_in_a_test(b.when), halved_in_a_test(b.loop)),
    "a quotient": (halves("uchar"), halves("char")),
    "a variable set in branches": tuple(
        [unset("u", "int"), when(compare(x, "<", w), [b.assign("u", 1)], rest), b.change("u", 0)]
        for rest in ([b.assign("u", 2)], [b.assign("k", 2)])
    ),
}


@pytest.mark.parametrize("pair", NEAR_MISSES.values(), ids=list(NEAR_MISSES))
def test_a_near_miss_is_not_proven(pair, tmp_path):
    start = [b.array("four", "int", 4), b.declare("k", 0)]
    safe, unsafe = (unproven(prove_kernel(tmp_path, *start, *body)) for body in pair)
    assert len(unsafe) > len(safe) and set(safe) <= {"operation"}


one = b.invoke("one", 0)
is_one, is_low = compare(one, "==", 1), compare(k, "<", 4)
LEFT_OUT = {
    "its result": [b.assign("k", one), read_four(k)],
    "an argument": [b.declare("r", b.invoke("one", after_putting(k, "=", 0))), read_four(k)],
    "an update": [put(k, "&=", b.call("clamp", one, 0, 3)), read_four(k)],
    "a test": [when(b.logic(is_one, "and", is_low), [read_four(k)])],
    "a choice": [b.declare("r", b.choice(compare(k, ">", 3), one, element("four", k)))],
}


@pytest.mark.parametrize("body", LEFT_OUT.values(), ids=list(LEFT_OUT))
def test_no_proof_counts_on_a_call_that_part_of_a_group_may_miss(body, tmp_path):
    start = [b.array("four", "int", 4), b.declare("k", x)]
    for waits in (False, True):
        steps = [b.barrier()] * waits + [b.returns(1)]
        function = b.function("one", "int", [b.takes("n", "int")], *steps)
        kernel = prove_kernel(tmp_path, *start, *body, functions=[function])
        proofs = [proof for _, what, proof in kernel["sites"] if what == "index 0"]
        assert proofs == ["none" if waits else "certain"]


real = name("real")


@pytest.mark.parametrize(
    "fits, type_name, value",
    [
        (True, "uchar", b.call("clamp", real, 0, 255)),
        (True, "char", b.call("min", b.call("max", real, -128), 126.5)),
        (True, "int", b.call("max", b.call("min", 9, real), b.cast(b.cast(w, "char"), "float"))),
        (False, "uchar", b.call("clamp", real, 0, 256)),
        (False, "uchar", b.call("clamp", real, -1, 255)),
        (False, "uchar", b.call("clamp", real, 255, 0)),
        (False, "uchar", b.call("min", real, 255)),
        (False, "int", b.call("clamp", real, 0, 2**31 - 1)),  # which a float rounds up
    ],
)
def test_a_real_between_constants_fits(fits, type_name, value, tmp_path):
    start = b.declare("real", b.cast(w, "float")), b.declare("held", value)
    kernel = prove_kernel(tmp_path, *start, b.declare("whole", b.cast(name("held"), type_name)))
    assert [proof for *_, proof in kernel["sites"]] == ["certain" if fits else "none"]
