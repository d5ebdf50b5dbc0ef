"""Edit one thing in an example's kernel.cl, and every other block is the same XML."""

import itertools
import os
import random
import re
from xml.etree import ElementTree

import pytest

from support.applying import apply_source, blocks_by_id, code_of, order_of, touched, tree_of
from support.product import example

NAMES = """bfs blur heat histogram julia life mandelbrot matmul_naive matmul_tiled matrix_sum nbody
pi reduction running_average task_parallel vector_add""".split()
EDITS = int(os.environ.get("APPLY_EDITS", 1))  # of each kind, in each example


def decorated(name):
    """The example with all that code does not show, on every block that can have it."""
    root = tree_of(example(name).read_text())
    ids = (f"extra{number}" for number in itertools.count())

    def disabled():
        attributes = {"type": "kernel_return", "id": next(ids)}
        return ElementTree.Element("block", {**attributes, "disabled-reasons": "MANUALLY_DISABLED"})

    for block in root.findall(".//block"):
        block.set("collapsed", "true")
        ElementTree.SubElement(block, "data").text = block.get("id")
    for socket in root.findall(".//statement"):
        if socket.get("name") in ("PARAMETERS", "FIELDS", "CASES"):
            continue
        while socket is not None:
            (block,) = socket
            socket[:] = [disabled()]
            ElementTree.SubElement(socket[0], "next").append(block)
            socket = block.find("next")
            if block.find("comment") is None:
                comment = ElementTree.SubElement(block, "comment", pinned="true", w="90", h="40")
                comment.text = f"Of {block.get('id')}.\n\nIndeed."
        ElementTree.SubElement(block, "next").append(disabled())
    root.append(ElementTree.Element("block", type="logic_boolean", id="loose", x="-900", y="7"))
    return ElementTree.tostring(root, encoding="unicode")


class Example:
    def __init__(self, name):
        self.xml = decorated(name)
        reply = code_of(self.xml)
        assert reply["ok"], reply["diagnostics"]
        self.code, self.spans = reply["kernel"], reply["map"]["kernel"]
        self.blocks = blocks_by_id(self.xml)

    def pieces(self, *types):
        """Where the code has a block of these types, in one piece."""
        ids = [span["block"] for span in self.spans]
        return [
            span
            for span in self.spans
            if self.blocks[span["block"]][1]["type"].startswith(types)
            and self.has_body_around(span["block"])
            and (types == ("math_number",) or self.text(span).endswith(";"))
            and (self.text(span).endswith(";") or ids.count(span["block"]) == 1)
        ]

    def has_body_around(self, key):
        place = self.blocks[key][3]
        if place is None:
            return False
        outer = self.blocks[place[0]][1]["type"]
        is_body = outer.startswith(("parallel_for", "constant_d")) and place[1] in ("DO", "VALUE")
        return is_body or outer.endswith("_define") or self.has_body_around(place[0])

    def text(self, span):
        return self.code[span["start"] : span["end"]]

    def inside(self, key):
        held = [other for other, block in self.blocks.items() if block[3] and block[3][0] == key]
        return {key}.union(*map(self.inside, held))

    def check(self, span, text, expected):
        source = self.code[: span["start"]] + text + self.code[span["end"] :]
        reply = apply_source(self.xml, source)
        assert reply["ok"], reply["diagnostics"]
        assert touched(self.xml, reply["xml"]) == expected, text
        kept = self.blocks.keys() - expected
        assert order_of(reply["xml"], kept) == order_of(self.xml, kept)
        assert tokens_of(code_of(reply["xml"])["kernel"]) == tokens_of(source)


def tokens_of(code):
    """Without what depends on which variables the code uses: const, and the kernels' headers."""
    return re.sub(r"__kernel[^{]*|const |__attribute__\(\(unused\)\)|//$|\s", "", code, flags=re.M)


def chosen(spans, name):
    assert spans
    return random.Random(name).sample(spans, min(EDITS, len(spans)))


def each_example(*lacking):
    """But for those that lack the kind of code that a test edits."""
    return pytest.mark.parametrize("name", [name for name in NAMES if name not in lacking])


@each_example("blur", "matrix_sum", "vector_add")
@pytest.mark.sample(2)
def test_a_changed_number_changes_only_its_block(name):
    project = Example(name)
    numbers = [
        span
        for span in project.pieces("math_number")
        if re.fullmatch(r"\d+(\.\d+f)?", project.text(span))
    ]
    for span in chosen(numbers, name):
        changed = re.sub(r"\d+", lambda digits: str(int(digits[0]) + 2), project.text(span), 1)
        project.check(span, changed, {span["block"]})


@each_example()
@pytest.mark.sample(3)
def test_a_new_statement_changes_no_block(name):
    project = Example(name)
    statements = project.pieces("array_set", "array_change", "var_", "atomic_change", "barrier")
    for span in chosen(statements, name):
        project.check(span, project.text(span) + "\nmem_fence(CLK_GLOBAL_MEM_FENCE);", set())


@each_example("heat", "matrix_sum", "vector_add")
@pytest.mark.sample(3)
def test_a_deleted_statement_takes_only_its_own_blocks(name):
    project = Example(name)
    for span in chosen(project.pieces("var_set", "var_change", "barrier"), name):
        comment = re.search(r"( *//.*\n)* *$", project.code[: span["start"]])
        project.check({**span, "start": comment.start()}, "", project.inside(span["block"]))


@each_example()
@pytest.mark.sample(4)
def test_a_statement_put_in_a_branch_is_only_moved(name):
    project = Example(name)
    for span in chosen(project.pieces("array_set", "array_change", "var_set", "var_change"), name):
        comment = re.search(r"( *//.*\n)* *$", project.code[: span["start"]])
        span = {**span, "start": comment.start()}
        project.check(span, f"if (1 < 2) {{\n{project.text(span)}\n}}", {span["block"]})
