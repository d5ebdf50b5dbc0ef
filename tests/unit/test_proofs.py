"""What the range analysis proves of kernels: nothing that is false, and enough of the examples."""

import itertools
import json
import operator
import os
import random
import subprocess
from pathlib import Path

import pytest
from support import random_ranges
from support.random_ranges import ARRAYS, SCALARS, RandomKernel, WorkItem
from support.server import BLOCKCL, ROOT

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
        self.items = [size * count for size, count in zip(self.group, self.groups)]
        self.first = [chance.choice([0] * 6 + [2, 2 * 10**9 - 12]), 0, 0]
        self.scalars = {
            name: random_ranges.any_value(chance, type_name) for name, type_name in SCALARS.items()
        }
        self.shapes = {
            name: [chance.choice([1, 3, 5, 8, 30, 2 * 10**9]) for _ in range(rank)]
            for name, rank in ARRAYS.items()
        } | {"tile": [random_ranges.TILE]}

    def input(self, word, parameters):
        kind, position = word.split(":")
        if kind in ("first", "items", "group", "groups"):
            return getattr(self, kind)[int(position)]
        name, *query = parameters[int(position)].split()
        if name in self.scalars:
            return self.scalars[name]
        size = self.shapes[name][-1 if "columns" in (kind, *query) else 0]
        return 4 * size if kind == "bytes" else size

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
        for shape in (self.shapes[name] for name in ARRAYS):
            for axis, size in enumerate(shape):
                for shape[axis] in [*range(min(size, 16)), size]:
                    if self.meets(kernel):
                        break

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
