"""blockcl tune, its route, and the blocks that hold its results."""

import json

import numpy
import pytest

from support import blocks as b
from support import patterns as p
from support import values as v
from support.blocks import name as n
from support.layouts import LAYOUTS, laid_out, layout_parameter
from support.product import blockcl, diagnostics_of, execute, generate, output_of, reply_of
from support.server import serving, shared_server
from support.tuning import codes, in_groups, tuned, waste, wasteful


def lines_from(server, *blocks, query=""):
    return map(json.loads, server.request("POST", f"/api/tune{query}", b.project(*blocks)))


def tune(*blocks, query=""):
    *_, reply = lines_from(shared_server(), *blocks, query=query)
    return reply


def statuses(reply):
    return {" ".join(each["values"]): each["status"] for each in reply["candidates"]}


def filling(type_name, length, value, *arguments):
    """A launch that leaves nothing open, and works out a[i] from the parameter k."""
    parameters = [b.takes("a", type_name, 1), b.takes("k", "int")]
    body = [b.declare("i", b.work_item()), b.store("a", [n("i")], value)]
    return [
        b.parameter("k", tuned(0, " ".join(map(str, arguments))), "int"),
        b.array("a", type_name, length),
        b.kernel("fill", parameters, *body),
        b.launch("fill", length, n("a"), n("k"), group=1),
    ]


def when_k(value, then, otherwise):
    return b.choice(b.compare(n("k"), "==", value), then, otherwise)


def test_the_fastest_right_candidate_wins_and_is_what_out_saves(tmp_path):
    xml = b.project(*wasteful("2, 60 1.5 300000"), b.show("unseen"))
    reply = reply_of("tune", xml, "--out", f"a={tmp_path}/a.npy")
    assert (reply["status"], reply["diagnostics"], reply["stdout"]) == (0, [], "")
    assert reply["choices"] == [{"kind": "number", "name": "rounds", "block": "rounds"}]
    first, quick_but_wrong, right, fraction = reply["candidates"]
    assert (first["values"], first["choice"]) == (["300000"], None)
    assert first["min_ms"] <= first["ms"] <= first["max_ms"] and first["repeats"] >= 3
    assert quick_but_wrong["status"] == fraction["status"] == "differs"
    assert "“a” differs" in quick_but_wrong["reason"]
    assert reply["candidates"][reply["winner"]] == right
    assert reply["edits"] == [{"kind": "field", "block": "rounds", "field": "VALUE", "value": "60"}]
    assert numpy.load(tmp_path / "a.npy").tolist() == [2] * 64


def test_a_launch_tries_group_sizes_and_says_why_some_cannot_run():
    *events, reply = lines_from(
        shared_server(),
        b.array("a", "int", 96),
        b.kernel(
            "mark",
            [b.takes("a", "int", 1)],
            b.store("a", [b.work_item()], b.cast(is_group_of(32), "int")),
        ),
        b.launch("mark", 96, n("a")).set(id="open"),
        b.launch("mark", 1, n("a")),
        b.launch("mark", 3, n("a"), group=3),
    )
    assert reply["choices"] == [{"kind": "group", "name": "mark", "block": "open"}]
    found = statuses(reply)
    # Only one of these can be like the driver's own choice, which shows that each was set.
    assert {found.pop("16"), found.pop("32")} == {"timed", "differs"}
    assert found == {"any": "timed", **dict.fromkeys("64 128 256 512 1024".split(), "skipped")}
    assert "cannot be split into groups of 64" in reply["candidates"][3]["reason"]
    # Which of the two is right, nothing tells.
    assert (reply["ok"], codes(reply), reply["winner"]) == (False, ["group-dependent"], None)
    assert [(len(each["candidates"]), each["total"]) for each in events] == [
        (done, 8) for done in range(9)
    ]


def test_group_sizes_are_tried_without_running_the_host_again(tmp_path):
    def runs_of(*blocks):
        note = v.raw('FILE *log = fopen("log", "a"); fputs("x", log); fclose(log);')
        xml = b.project(v.raw_definition("#include <cstdio>", "HOST"), note, *blocks)
        (tmp_path / "log").write_text("")
        reply = reply_of("tune", xml, "--no-sandbox", "--folder", tmp_path)
        return statuses(reply), len((tmp_path / "log").read_text())

    at = [n("y"), n("x")]
    count = b.parallel("y x", n("a"), b.store("a", at, b.element("a", *at) + n("x")))
    found, runs = runs_of(b.array("a", "int", b.shape(37, 300)), count)
    assert (list(found.values()), runs) == (["timed"] * 9, 1)

    # Only groups over 256 add work-items, and those pass the end of the array.
    mark = b.kernel("mark", [b.takes("a", "int", 1)], b.store("a", [b.work_item()], 1))
    launch = b.launch("mark", 256, n("a"), fit="AT_LEAST")
    found, runs = runs_of(b.array("a", "int", 256), mark, launch)
    assert (list(found.values()), runs) == (["timed"] * 6 + ["skipped"] * 2, 3)


def test_a_result_that_changes_with_the_extra_work_items_is_noticed():
    size = b.store("a", [0], b.work_item("get_global_size"))
    in_first = b.when(b.compare(b.work_item(), "==", 0), [size])
    mark = b.kernel("mark", [b.takes("a", "int", 1)], in_first)
    reply = tune(b.array("a", "int", 1), mark, b.launch("mark", 200, n("a"), fit="AT_LEAST"))
    assert [statuses(reply)[each] for each in ("16", "32", "64")] == ["differs", "differs", "timed"]


def is_group_of(size):
    return b.compare(b.work_item("get_local_size"), "==", size)


@pytest.mark.parametrize(
    "sizes, indices, group",
    [
        (5, "i", 4),
        (b.shape(3, 5), "y x", b.shape(2, 4)),
        (b.shape(2, 3, 5), "z y x", b.shape(1, 2, 4)),
    ],
)
def test_a_loop_in_groups_covers_each_position_once_and_stays_open(sizes, indices, group):
    at = [n(index) for index in indices.split()]
    loop = b.parallel(indices, in_groups(n("a"), group), b.store("a", at, b.element("a", *at) + 1))
    blocks = [
        b.array("a", "int", sizes),
        loop,
        b.array("ones", "int", sizes, b.formula(indices, 1)),
    ]
    reply = tune(*blocks, b.matches("a", "ones"))
    assert reply["candidates"][0]["values"] == ["1x2x4"[-2 * len(at) + 1 :]]
    assert len(reply["candidates"]) >= 8 and set(statuses(reply).values()) == {"timed"}


def test_a_loop_gets_the_group_size_that_its_block_gives(tmp_path):
    def blocks(group):
        loop = b.parallel("y x", in_groups(b.shape(2, 3), group), b.store("a", [0], 7))
        return [b.parameter("g", tuned(2, "4")), b.array("a", "int", 1), loop]

    host, _ = generate(b.project(*blocks(b.shape(n("g"), 8))), tmp_path)
    assert ".in_groups_of({g, 8})" in host
    assert (
        output_of(b.project(*blocks(b.shape(n("g"), 8)), b.show(n("g") + b.element("a", 0))))
        == "9\n"
    )


def test_a_loop_in_groups_can_be_checked_traced_and_made_plain(tmp_path):
    loop = b.parallel("i", in_groups(n("a"), 4), b.store("a", [n("i")], n("i")))
    xml = b.project(b.array("a", "int", 5), loop, b.show(b.element("a", 4)))
    assert output_of(xml, "--checked") == "4\n"
    assert reply_of("trace", xml)["trace"]["group"][0] == 4
    assert reply_of("generate", xml, "-o", tmp_path, "--plain")["ok"]
    assert execute(["make", "-C", tmp_path]).returncode == 0
    assert execute([tmp_path / "program"], cwd=tmp_path).stdout == "4\n"


@pytest.mark.parametrize(
    "block, code",
    [
        (b.declare("x", b.here(tuned(1, "2 three"))), "bad-number"),
        (b.declare("x", b.here(tuned(1, "0,5"))), "bad-number"),
        (b.declare("x", b.here(tuned(1, "2 " * 33))), "too-large"),
        (b.declare("x", b.here(in_groups(4, 2))), "type-mismatch"),
        (b.parallel("i", b.here(in_groups(4, 0))), "launch-size"),
        (b.parallel("i", b.here(in_groups(4, b.shape(2, 2)))), "launch-size"),
    ],
)
def test_a_faulty_block_is_refused(block, code):
    found = diagnostics_of(b.project(block))
    assert [(each["code"], each["block"]) for each in found] == [(code, "here")]


def test_reals_may_round_differently_but_not_differ():
    # They are far below 1, where a fixed floor of the tolerance would let anything pass.
    factor = when_k(1, 1.000001, when_k(2, 1.001, when_k(3, b.call("sqrt", -n("k")), 1)))
    reply = tune(*filling("float", 50, (n("i") + 1) * 1e-9 * factor, 1, 2, 3))
    assert statuses(reply) == {"0": "timed", "1": "timed", "2": "differs", "3": "differs"}


@pytest.mark.parametrize("type_name", ["float", "long"])
def test_a_large_array_shows_one_wrong_element_and_two_swapped_ones(type_name):
    def at(index, then, otherwise):
        return b.choice(b.compare(n("i"), "==", index), then, otherwise)

    right = n("i") % 7
    value = when_k(1, at(599999, 9, right), when_k(2, at(0, 1, at(1, 0, right)), right))
    reply = tune(*filling(type_name, 600000, value, 1, 2))
    assert statuses(reply) == {"0": "timed", "1": "differs", "2": "differs"}
    found = [each["mismatch"] for each in reply["candidates"][1:]]
    assert [(each["place"], each["actual"], each["expected"]) for each in found] == [
        ("[599999]", "9", str(599999 % 7)),
        ("[0]", "1", "0"),
    ]


def test_a_constant_is_compiled_afresh_and_may_not_change_a_size():
    reply = tune(
        b.constant("SIZE", tuned(4, "0 8")),
        b.array("a", "int", n("SIZE")),
        b.kernel(
            "stage",
            [b.takes("a", "int", 1)],
            b.local_array("tile", "int", n("SIZE")),
            b.store("tile", [0], 1),
            b.store("a", [0], b.element("tile", 0)),
        ),
        b.launch("stage", 1, n("a")),
    )
    assert statuses(reply) == {"4": "timed", "0": "skipped", "8": "differs"}
    assert "size 8, where it first had 4" in reply["candidates"][2]["reason"]
    assert (reply["winner"], reply["edits"]) == (0, [])


def test_later_choices_start_from_the_winner_so_far():
    loop = b.parallel("i", n("a"), *waste(n("rounds")), b.store("a", [n("i")], n("x")))
    reply = tune(*wasteful("60")[:2], loop)
    assert [each["values"][0] for each in reply["candidates"]] == ["300000"] + ["60"] * 8


def test_the_number_of_candidates_is_bounded():
    refused = " ".join(str(-size) for size in range(1, 31))
    constants = [b.constant(name, tuned(1, refused)) for name in "ABC"]
    arrays = [b.array(name.lower(), "int", n(name)) for name in "ABC"]
    reply = tune(*constants, *arrays, b.kernel("idle", []), b.launch("idle", 1))
    assert (len(reply["candidates"]), codes(reply)) == (64, ["tune-incomplete"])


def test_a_setting_fixes_its_choice():
    reply = tune(*wasteful("60"), query="?set=rounds=70")
    assert (reply["ok"], codes(reply), reply["winner"]) == (True, ["nothing-to-tune"], None)
    assert reply_of("tune", b.project(*wasteful("60")), "--set", "other=1")["status"] == 2


def test_a_project_that_fails_as_it_is_has_no_winner():
    reply = tune(*wasteful("60", 50), b.here(b.require(False, "never")))
    assert [(each["code"], each["block"]) for each in reply["diagnostics"]] == [
        ("requirement", "here")
    ]
    assert (reply["ok"], reply["candidates"], reply["winner"]) == (False, [], None)


def test_candidates_read_inputs_and_save_no_files(tmp_path):
    (tmp_path / "in.csv").write_text("1\n2\n3\n")
    xml = b.project(
        b.Block("build_options", OPTIONS="-DUNUSED=1"),
        b.array("given", "int", 1, role="input"),
        b.require(b.compare(b.size("given"), "==", 3), "the file was not read"),
        *wasteful("60"),
        b.Block("array_save", {"ARRAY": "a"}, FILE="saved.csv"),
    )
    done = blockcl("tune", "-", "--folder", tmp_path, f"--in=given={tmp_path}/in.csv", stdin=xml)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.endswith("times as fast with:\n  rounds = 60\n")
    assert [path.name for path in tmp_path.iterdir()] == ["in.csv"]


def test_a_tuning_holds_a_turn_in_the_queue_until_its_client_leaves():
    flags = ["--no-open", "--host", "127.0.0.1", "--jobs", 1, "--timeout", 280]
    endless = b.loop(b.compare(n("rounds"), "==", 60), b.show("on and on"))
    with serving(*flags) as server:
        tuning = server.request("POST", "/api/tune", b.project(*wasteful("60", 50), endless))
        while not json.loads(tuning.readline()).get("candidates"):
            continue
        waiting = server.request("POST", "/api/run", b.project(b.show("next")))
        assert json.loads(waiting.readline()) == {"event": "queue", "place": 1}
        tuning.close()
        assert json.loads(waiting.readlines()[-1])["stdout"] == "next\n"


def test_each_layout_is_compiled_and_verified():
    change = v.put(v.field(b.element("a", n("i")), "y"), "=", n("i"))
    reply = tune(
        *(layout_parameter(), laid_out("layout", "a", "Point", 100)),
        b.parallel("i", 100, change),
        v.record("Point", v.has("x", "int"), v.has("y", "int")),
    )
    tried = {each["values"][0]: each["status"] for each in reply["candidates"]}
    assert (reply["choices"][0]["kind"], tried) == ("layout", dict.fromkeys(LAYOUTS, "timed"))


def test_a_patterns_variable_is_compared():
    reply = tune(
        *(b.array("a", "int", 9), b.declare("sum", 0)),
        p.reduce("sum", p.each("x", "a", n("x") + tuned(1, "1 2"))),
    )
    assert statuses(reply) == {"1": "timed", "2": "differs"}
