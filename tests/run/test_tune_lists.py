"""Tuning a constant or a parameter from a list, and projects that are faulty as they stand."""

import numpy
import pytest

from support import blocks as b
from support.blocks import name as n
from support.product import blockcl, reply_of
from support.tuning import codes, post_form, waste

SIDE = 32
TILED = """
#define TILE 8
__kernel void product(__global const float *a, __global const float *b, __global float *c, int n)
{
    __local float left[TILE][TILE], right[TILE][TILE];
    int x = get_local_id(0), y = get_local_id(1);
    int column = get_group_id(0) * TILE + x, row = get_group_id(1) * TILE + y;
    float sum = 0;
    for (int start = 0; start < n; start += TILE) {
        left[y][x] = a[row * n + start + x];
        right[y][x] = b[(start + y) * n + column];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int k = 0; k < TILE; k++)
            sum += left[y][k] * right[k][x];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    c[row * n + column] = sum;
}
"""


def tune(*blocks, query, files=()):
    return post_form(f"/api/tune?{query}", [("project", "p.xml", b.project(*blocks)), *files])[-1]


def statuses(reply):
    return {" ".join(each["values"]): each["status"] for each in reply["candidates"]}


@pytest.fixture
def tune_product(tmp_path):
    """Imports a product, and tunes it against NumPy's."""
    left, right = numpy.random.default_rng(2).random((2, SIDE, SIDE), "f4")
    for name, array in dict(a=left, b=right, c=left @ right).items():
        numpy.save(tmp_path / f"{name}.npy", array)

    def run(source, *import_flags):
        (tmp_path / "product.cl").write_text(source)
        sizes = f"--global={SIDE},{SIDE}"
        xml = reply_of("import", tmp_path / "product.cl", "-o", "-", sizes, *import_flags)["xml"]
        flags = [f"--set=n={SIDE}", "--in=a=a.npy", "--in=b=b.npy", "--reference=c=c.npy"]
        return reply_of("tune", xml, "--try=TILE=4,8,16", *flags, cwd=tmp_path)

    return run


@pytest.mark.parametrize("import_flags", [[], ["--local=8,8"]], ids=["any size", "plain numbers"])
def test_an_imported_define_is_tuned_with_its_groups(tune_product, import_flags):
    reply = tune_product(TILED, *import_flags)
    assert (reply["diagnostics"], statuses(reply)) == ([], dict.fromkeys(["8", "4", "16"], "timed"))
    assert [each["compared"] for each in reply["candidates"]] == [["c"]] * 3


def test_a_tiled_product_that_fails_its_check_is_reported_and_not_kept(tune_product):
    reply = tune_product(TILED.replace("barrier(CLK_LOCAL_MEM_FENCE);", "", 1))
    assert (reply["status"], reply["winner"], reply["candidates"]) == (1, None, [])
    assert "race" in codes(reply)


def staging(group, slow_size=4):
    """Each group reverses its elements through a local array of SIZE, and then again."""
    me, size = b.work_item("get_local_id"), n("SIZE")
    rounds = b.choice(b.compare(size, "==", slow_size), 200000, 60)
    return [
        b.constant("SIZE", b.number(4).set(id="size"), "int"),
        b.constant("ROOM", size + 0),
        b.array("a", "float", 32),
        b.kernel(
            "stage",
            [b.takes("a", "float", 1)],
            b.local_array("tile", "float", n("ROOM")),
            *waste(rounds),
            b.store("tile", [me], n("x")),
            b.barrier(),
            b.store("a", [b.work_item()], b.element("tile", size - 1 - me)),
        ),
        b.launch("stage", 32, n("a"), group=group).set(id="launch"),
    ]


def test_a_group_of_the_constants_own_value_follows_it_into_the_edits():
    assert tune(*staging(4), query="try=SIZE=8")["edits"] == [
        {"kind": "field", "block": "size", "field": "NUM", "value": "8"},
        {"kind": "group", "block": "launch", "sizes": [8], "kernel": "stage"},
    ]
    done = blockcl("tune", "-", "--try", "SIZE=8", stdin=b.project(*staging(4)))
    assert done.stdout.endswith("times as fast with:\n  SIZE = 8\n  groups of stage = 8\n")


def test_a_group_that_cannot_follow_is_said_on_its_launch():
    reply = tune(*staging(b.number(2) * 2), query="try=SIZE=2,8")
    assert statuses(reply) == {"4": "timed", "2": "skipped", "8": "skipped"}
    assert [(each["code"], each["block"]) for each in reply["diagnostics"]] == [
        ("fixed-group", "launch")
    ]


def settling(declaration):
    loop = b.parallel("i", n("a"), *waste(n("rounds")), b.store("a", [n("i")], n("x")))
    return [declaration.set(id="declared"), b.array("a", "float", 64), loop]


@pytest.mark.parametrize("declare", [b.parameter, b.constant])
def test_a_formula_gives_way_to_the_winner_and_nothing_else_is_tuned(declare):
    reply = tune(*settling(declare("rounds", b.number(300) * 1000)), query="try=rounds=2,+60")
    assert statuses(reply) == {"300000": "timed", "2": "differs", "60": "timed"}
    assert reply["edits"] == [{"kind": "value", "block": "declared", "value": "60"}]


def test_a_truth_is_tuned_too():
    is_slow = b.constant("IS_SLOW", b.compare(1, "<", 2))
    rounds = b.declare("rounds", b.choice(n("IS_SLOW"), 300000, 60))
    reply = tune(is_slow, *settling(rounds), query="try=IS_SLOW=false")
    assert reply["candidates"][reply["winner"]]["values"] == ["false"]


def test_a_project_that_differs_from_its_reference_is_not_kept():
    blocks = settling(b.parameter("rounds", 2))
    files = [("reference:a", "twos.csv", "2\n" * 64)]
    reply = tune(*blocks, query="try=rounds=3,60", files=files)
    assert statuses(reply) == {"2": "differs", "3": "differs", "60": "timed"}
    assert (reply["ok"], codes(reply), reply["winner"]) == (True, ["mismatch"], 2)
    reply = tune(*blocks, query="try=rounds=3", files=files)
    assert (reply["ok"], codes(reply), reply["winner"]) == (False, ["mismatch"], None)


@pytest.mark.parametrize(
    "flags, words",
    [
        (["--try=tile=4"], "The names are: rounds."),
        (["--try=rounds"], "The names are: rounds."),
        (["--try=rounds="], "Give from 1 to 63 values"),
        (["--try=rounds=4,1.5"], "“1.5” cannot be tried"),
        (["--try=rounds=4;exit(1)"], "“exit(1)” cannot be tried"),
        (["--try=rounds=4", "--set=rounds=5"], "Give only one."),
        (["--try=rounds=4", "--try=rounds=5"], "Give only one."),
    ],
)
def test_a_faulty_list_is_refused(flags, words):
    reply = reply_of("tune", b.project(*settling(b.parameter("rounds", 2))), *flags)
    assert reply["status"] == 2 and words in reply["diagnostics"][0]["message"]
