"""The launcher reads each kind of input that a proof may rest on, so a launch that is just outside
its kernel's assumptions is tested."""

import pytest

from support import blocks as b
from support.blocks import element, name
from support.product import reply_of
from support.values import starting_at

SHAPES = {"list": 4, "cube": b.shape(2, 3, 5), "wide": b.shape(3, 7), "out": 20}
RANKS = {"list": 1, "cube": 3, "wide": 2, "out": 1}
i, x = name("i"), name("x")
local_id, group_id = b.work_item("get_local_id"), b.work_item("get_group_id")


def case(read, given=0, type_name="int", items=2, group=None):
    return read, given, type_name, items, group


def cases(over):
    """With `over` at 0 each is the last launch that is safe, and at 1 it is not safe."""
    return {
        "items": case(element("list", i), items=4 + over),
        "first": case(element("list", i), items=starting_at(2, 2 + over)),
        "group": case(element("list", local_id), items=20, group=4 + over),
        "groups": case(element("list", group_id), items=8 + 2 * over, group=2),
        "layers": case(element("cube", x, 0, 0), 1 + over),
        "rows": case(element("cube", 0, x, 0), 2 + over),
        "columns": case(element("wide", 0, x), 6 + over),
        "char": case(element("list", x + 1), -1 - over, "char"),
        "ushort": case(element("list", x + 1), 2**16 - 1 if over else 2, "ushort"),
        "uint": case(element("list", b.cast(x, "long") + 1), 2**32 - 1 if over else 2, "uint"),
        "long": case(element("list", x), 3 + 2**32 * over, "long"),
    }


@pytest.mark.parametrize("over", [0, 1])
def test_launches_at_the_edge_of_their_assumptions(over):
    blocks = [b.array(text, "int", shape) for text, shape in SHAPES.items()]
    arrays = [b.takes(text, "int", rank) for text, rank in RANKS.items()]
    for kind, (read, given, type_name, items, group) in cases(over).items():
        body = b.declare("i", b.work_item()), b.store("out", [i], read.set(id=kind))
        blocks += [
            b.kernel(f"by_{kind}", [*arrays, b.takes("x", type_name)], *body),
            b.launch(f"by_{kind}", items, *map(name, SHAPES), given, group=group),
        ]
    reply = reply_of("run", b.project(*blocks), "--checked")
    errors = [item for item in reply["diagnostics"] if item["severity"] == "error"]
    expected = {(kind, "out-of-bounds") for kind in cases(over) if over}
    assert {(item["block"], item["code"]) for item in errors} == expected, errors
