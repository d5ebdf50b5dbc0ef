"""Faults with images, hints, group copies, buffers, queues and the host's threads."""

import pytest

from support import blocks as b
from support import host as h
from support import values as v
from support.blocks import here, name as n
from support.diagnostics import assert_reported, for_each_case
from support.product import diagnostics_of

A = b.array("a", "int", 4)
MATRIX = b.array("m", "uchar4", b.shape(2, 2))
BUFFER = h.buffer("far", "int", 4)
X = b.declare("x", 0)
TILE = b.local_array("tile", "int", 4)
LOCAL_ID = b.work_item("get_local_id")
CORNER = v.vector("int2", 0)


def launched(*body, group=None):
    return [
        A,
        b.launch("k", 4, n("a"), group=group),
        b.kernel("k", [b.takes("a", "int", 1)], *body),
    ]


def with_image(access, *body):
    return [MATRIX, b.launch("k", 1, n("m")), b.kernel("k", [v.takes_image("m", access)], *body)]


def on_cores(*body):
    return h.on_all_cores("i", 0, 4, *body)


ERRORS = [
    (
        "type-mismatch",
        "reads an image or writes",
        *with_image("WRITE", b.declare("c", here(v.pixel("m", CORNER)))),
    ),
    (
        "read-only",
        "reads an image or writes",
        *with_image("READ", here(v.set_pixel("m", CORNER, 0))),
    ),
    (
        "type-mismatch",
        "Only a 3D image",
        *with_image("READ", b.declare("d", here(v.image_property("m", "depth")))),
    ),
    (
        "type-mismatch",
        "For the image “m”",
        MATRIX,
        b.launch("k", 1, here(n("m"))),
        b.kernel("k", [v.takes_image("m", pixel="int4")]),
    ),
    ("wrong-place", "describes a kernel", here(v.group_hint(4))),
    ("duplicate-name", "Keep one", *launched(v.group_hint(4), here(v.group_hint(4)))),
    (
        "launch-size",
        "groups of another size",
        here(b.launch("k", 8, group=4)),
        b.kernel("k", [], v.group_hint(2)),
    ),
    (
        "launch-size",
        "their first id has 2",
        b.launch("k", v.starting_at(4, here(b.shape(1, 1)))),
        b.kernel("k", []),
    ),
    ("wrong-place", "one loop", *launched(here(v.unroll(X)))),
    ("not-constant", "1 to 1024", *launched(v.unroll(b.repeat(2), times=here(0)))),
    ("wrong-place", "from global to local", *launched(here(v.group_copy("c", 1, "a", "a")))),
    ("wrong-place", "needs no atomic", *launched(X, here(v.atomic_at("add", "x", 1)))),
    ("wrong-place", "only on the host", *launched(here(h.finish()))),
    ("wrong-place", "only on the host", h.event("e"), b.parallel("i", 1, here(h.wait_for("e")))),
    ("wrong-place", "stays on the device", BUFFER, b.show(here(n("far")))),
    ("type-mismatch", "Pick a buffer", A, b.array("c", "int", 4), here(h.write("a", "c"))),
    ("type-mismatch", "float", b.array("a", "float", 4), BUFFER, here(h.write("a", "far"))),
    ("wrong-place", "before", A, b.parallel("i", 1), here(h.build_options("-w"))),
    ("type-mismatch", "A picture is a matrix", A, here(h.picture("a"))),
    ("bad-input", "project’s folder", b.array("a", "int", 1, here(h.from_file("../a.csv")))),
    ("shared-write", "All cores share “x”", X, on_cores(here(b.assign("x", n("i"))))),
    (
        "shared-write",
        "only after the loop",
        X,
        A,
        on_cores(b.change("x", 1), b.store("a", [n("i")], here(n("x")))),
    ),
    (
        "wrong-place",
        "whole array",
        A,
        b.array("c", "int", 4),
        on_cores(here(b.do("f", n("a"), n("c")))),
        b.function("f", "void", [b.takes("a", "int", 1), b.takes("c", "int", 1)], b.swap("a", "c")),
    ),
    (
        "type-mismatch",
        "length of the local list",
        A,
        b.launch("k", 1, here(n("a"))),
        b.kernel("k", [b.takes_local("tile", "int")]),
    ),
    (
        "type-mismatch",
        "use a pointer or vload",
        A,
        b.launch("k", 1, here(n("a"))),
        b.kernel("k", [b.takes("a", "int4", 1)]),
    ),
    ("wrong-place", "ends the loop early", on_cores(here(b.jump("break")))),
    ("wrong-place", "starts parallel work", on_cores(here(b.parallel("j", 1)))),
]

WARNINGS = [
    (
        "unfinished-transfer",
        "wait for the event",
        A,
        BUFFER,
        h.write("a", "far", "GO_ON"),
        here(b.store("a", [0], 1)),
    ),
    (
        "unfinished-transfer",
        "must not read",
        A,
        BUFFER,
        h.read("far", "a", "GO_ON"),
        b.show(here(n("a"))),
    ),
    (
        "unfinished-transfer",
        "must not change",
        A,
        BUFFER,
        b.repeat(2, here(b.store("a", [0], 1)), h.write("a", "far", "GO_ON")),
    ),
    (
        "unfinished-transfer",
        "must not change",
        A,
        BUFFER,
        h.event("other"),
        h.recording("other", h.fill("far", 0)),
        h.write("a", "far", "GO_ON"),
        h.wait_for("other"),
        here(b.store("a", [0], 1)),
    ),
    (
        "unfinished-transfer",
        "must not change",
        A,
        BUFFER,
        h.queue("other"),
        h.write("a", "far", "GO_ON"),
        h.finish("other"),
        here(b.store("a", [0], 1)),
    ),
    (
        "unfinished-transfer",
        "must not read",
        A,
        BUFFER,
        b.when(True, [h.write("a", "far", "GO_ON")], [h.read("far", "a", "GO_ON")]),
        b.show(here(n("a"))),
    ),
    ("shared-write", "Many cores", A, on_cores(here(b.add_to("a", [0], n("i"))))),
    (
        "shared-write",
        "comes from data",
        A,
        on_cores(here(b.add_to("a", [b.element("a", n("i"))], 1))),
    ),
    (
        "shared-write",
        "comes from data",
        *launched(
            b.declare("bin", b.element("a", b.work_item()) // 4),
            here(b.store("a", [n("bin")], b.element("a", n("bin")) + 1)),
        ),
    ),
    (
        "shared-write",
        "leaves out",
        A,
        b.parallel("y x", b.shape(3, 4), here(b.add_to("a", [n("x")], n("y")))),
    ),
    (
        "shared-write",
        "leaves out",
        A,
        b.launch("k", b.shape(3, 4), n("a")),
        b.kernel(
            "k",
            [b.takes("a", "int", 1)],
            b.declare("x", b.work_item()),
            here(b.add_to("a", [n("x")], 1)),
        ),
    ),
    (
        "shared-write",
        "one in every group",
        *launched(b.when(b.compare(LOCAL_ID, "==", 0), [here(b.add_to("a", [0], 1))]), group=2),
    ),
    (
        "barrier-divergence",
        "may skip",
        *launched(
            TILE,
            v.group_copy("c", 1, "a", "tile"),
            b.when(b.compare(b.work_item(), "<", 2), [here(v.wait_for_copy("c"))]),
        ),
    ),
    (
        "barrier-divergence",
        "the same values",
        *launched(
            TILE,
            here(v.group_copy("c", 1, v.address(b.element("a", LOCAL_ID)), "tile")),
            v.wait_for_copy("c"),
        ),
    ),
    (
        "unfinished-transfer",
        "Nothing waits",
        *launched(TILE, here(v.group_copy("c", 1, "a", "tile"))),
    ),
]
SOUND = {
    "a flat dimension": [A, b.parallel("y x", b.shape(1, 4), b.add_to("a", [n("x")], 1))],
    "a flattened index": [
        A,
        b.parallel(
            "y x",
            b.shape(2, 2),
            b.declare("k", 2 * n("y")),
            b.change("k", n("x")),
            b.add_to("a", [n("k")], 1),
        ),
    ],
    "one row picked": [
        A,
        b.parallel(
            "y x", b.shape(2, 4), b.when(b.compare(n("y"), "==", 0), [b.add_to("a", [n("x")], 1)])
        ),
    ],
    "a histogram each": [
        A,
        b.parallel("i", 2, b.add_to("a", [2 * n("i") + b.element("a", n("i"))], 1)),
    ],
    "the leader of the only group": launched(
        b.when(b.compare(LOCAL_ID, "==", 0), [b.add_to("a", [0], 1)]), group=4
    ),
    "the leader of all": launched(
        b.when(b.compare(b.work_item(), "==", 0), [b.add_to("a", [0], 1)]), group=2
    ),
    "a wait for a later command of the same queue": [
        A,
        BUFFER,
        h.event("later"),
        h.write("a", "far", "GO_ON"),
        h.recording("later", h.fill("far", 0)),
        h.wait_for("later"),
        b.store("a", [0], 1),
    ],
    "reading during a write, and changing after it": [
        A,
        BUFFER,
        h.write("a", "far", "GO_ON"),
        b.show(n("a")),
        h.finish(),
        b.store("a", [0], 1),
    ],
}


@for_each_case(ERRORS, WARNINGS)
def test_diagnostic(severity, case):
    assert_reported(severity, case)


@pytest.mark.parametrize("name", SOUND)
def test_no_warning(name):
    assert diagnostics_of(b.project(*SOUND[name])) == []


def test_a_fraction_cannot_be_added_to_a_whole_number_on_all_cores():
    found = diagnostics_of(b.project(X, on_cores(b.change("x", -0.5))))
    assert [item["code"] for item in found if item["severity"] == "error"] == ["shared-write"]
