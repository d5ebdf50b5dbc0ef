"""How much a run checks, what it says of the rest, and what the check leaves as it was."""

import json
import os
import subprocess

import pytest

from run.test_checked import check, errors_of, run
from support import blocks as b
from support import faults as f
from support import host as h
from support import values as v
from support.blocks import name as n
from support.product import BLOCKCL, blockcl, reply_of
from support.server import shared_server

pytestmark = pytest.mark.any_device


def reasons(reply):
    return [each["reason"] for each in reply["check"]["left_out"]]


def heavy(items, group, *more, rounds=2000, result=n("i")):
    """Each work-item has much to do in its own element of local memory, and then stores."""
    me = b.work_item("get_local_id")
    return [
        b.array("out", "uint", items),
        b.launch("work", items, n("out"), group=group).set(id="launch"),
        b.kernel(
            "work",
            [b.takes("out", "uint", 1)],
            b.declare("i", b.work_item()),
            b.local_array("tile", "uint", 256),
            b.store("tile", [me], 0),
            b.count("k", 0, rounds, b.add_to("tile", [me], n("k"))),
            *more,
            b.store("out", [result], b.element("tile", me)),
        ),
    ]


def race_in(group):
    return b.when(
        b.compare(b.work_item("get_group_id"), "==", group), [b.store("tile", [0], n("i"))]
    )


def test_a_run_stops_at_a_fault_and_keeps_its_output():
    blocks = [b.show("before"), *f.shared_total(False), b.show("after")]
    done = blockcl("run", "-", stdin=b.project(*blocks))
    assert (done.returncode, done.stdout) == (1, "before\n") and "[race" in done.stderr
    assert check(*blocks)["stdout"].splitlines()[::2] == ["before", "after"]
    bare = run(*blocks, flags=["--unchecked"])
    assert bare["ok"] and "check" not in bare


@pytest.mark.parametrize("after", [b.show("after"), b.printf("after")])
def test_nothing_is_printed_after_a_faulty_launch(after):
    faulty = b.parallel("i", 4, b.store("a", [n("i") * 2], 1))
    reply = run(b.array("a", "int", 4), b.show("before"), faulty, after)
    assert (reply["status"], reply["stdout"]) == (1, "before\n")


def test_a_fault_is_found_in_a_launch_whose_results_nothing_reads():
    reply = run(b.array("a", "int", 4), b.parallel("i", 4, b.store("a", [n("i") * 2], 1)))
    assert [each["code"] for each in errors_of(reply)] == ["out-of-bounds"]


def test_every_launch_is_tested_and_the_first_faulty_one_is_named():
    index = b.choice(b.compare(n("t"), "<", 2500), n("i"), n("i") + n("t"))
    loop = b.count("t", 0, 3000, b.parallel("i", 4, b.store("a", [index], 1)))
    (finding,) = errors_of(run(b.array("a", "int", 4), loop))
    assert (finding["count"], finding["trace"]) == (4, {"launch": 2501, "item": [0]})


def test_a_bad_store_is_never_made():
    reply = check(
        h.buffer("whole", "int", 512),
        h.sub_buffer("part", 256, "whole", 0),
        b.array("seen", "int", 512),
        b.parallel("i", 300, b.store("part", [n("i") + 1], 1)),
        h.read("whole", "seen"),
        b.show(b.join(b.element("seen", 0), b.element("seen", 255), b.element("seen", 256))),
    )
    assert (errors_of(reply)[0]["count"], reply["stdout"]) == (45, "010\n")


CURSOR = b.declare("j", 0, "uint")
SEARCHES = {
    "in the test": [CURSOR, b.loop(b.compare(b.element("a", n("j")), "!=", 7), b.change("j", 1))],
    "in the body": [
        b.declare("seen", 0),
        b.for_loop(
            *("j", b.cast(0, "uint"), b.compare(n("seen"), "!=", 7), n("j") + 1),
            b.assign("seen", b.element("a", n("j"))),
        ),
    ],
    "by one work-item for its group": [
        *(CURSOR, v.local_variable("seen", "int")),
        b.do_while(
            b.compare(n("seen"), "!=", 7),
            b.barrier(),
            b.when(b.compare(n("i"), "==", 0), [b.assign("seen", b.element("a", n("j")))]),
            *(b.change("j", 1), b.barrier()),
        ),
    ],
}


@pytest.mark.parametrize("where", SEARCHES)
def test_a_search_past_the_end_is_reported_and_ends(where):
    reply = run(*f.in_groups("1 2 3", 2, 2, *SEARCHES[where]))
    assert [each["code"] for each in errors_of(reply)] == ["out-of-bounds"]


def test_the_shadowed_form_leaves_no_sign():
    me = b.work_item("get_local_id")
    reply = run(
        *f.in_groups(
            *("1 2 3 4", 4, 4),
            b.local_array("tile", "int", 4),
            b.store("tile", [me], b.element("a", n("i"))),
            b.barrier(),
            b.add_to("out", [3 - n("i")], b.element("tile", me)),
            b.when(b.compare(me, "==", 0), [b.printf("once")]),
        )
    )
    assert (reply["stdout"], len(reply["launches"])) == ("once\n4 3 2 1\n", 1)


@pytest.mark.parametrize("group", [0, 4095])
def test_a_large_launch_has_its_first_and_last_groups_shadowed(group):
    reply = run(*heavy(2**20, 256, race_in(group)))
    assert {each["code"] for each in errors_of(reply)} == {"race"}


def test_a_large_launch_says_which_groups_were_left_out():
    done = blockcl("run", "-", "--device=cpu", stdin=b.project(*heavy(2**20, 256)))
    assert done.returncode == 0
    assert "of the 4096 groups of “work”" in done.stderr and "“launch”" in done.stderr


def test_a_long_work_item_is_shadowed_only_at_first_and_is_not_accused():
    late = [b.local_array("late", "uint", 256), b.store("late", [n("i")], 1), b.barrier()]
    late += [b.store("out", [n("i")], b.element("late", 255 - n("i")))]
    slow_first = b.choice(b.compare(n("i"), "==", 0), 2**19, 1)
    reply = run(*heavy(256, 256, *late, rounds=slow_first))
    assert (errors_of(reply), reasons(reply)) == ([], ["elements"])
    assert "accesses of each work-item" in reply["check"]["left_out"][0]["message"]


def test_a_fault_is_found_before_a_transfer_without_waiting_is_used():
    reply = run(
        *(h.buffer("device", "int", 4), b.array("a", "int", 4)),
        b.parallel("i", 4, b.store("device", [n("i") * 2], 1)),
        *(h.read("device", "a", "GO_ON"), b.show(n("a"))),
    )
    assert ([each["code"] for each in errors_of(reply)], reply["stdout"]) == (["out-of-bounds"], "")


def test_a_complete_check_sees_a_group_in_the_middle():
    reply = check(*heavy(2**16, 64, race_in(383), rounds=1))
    assert errors_of(reply)[0]["trace"]["item"][0] // 64 == 383
    assert reasons(reply) == []


def test_later_launches_that_the_budget_leaves_out_are_named():
    array, launch, kernel = heavy(256, 256)
    reply = run(array, b.repeat(3000, launch), kernel)
    assert (reply["ok"], reasons(reply), reply["check"]["complete"]) == (True, ["launches"], False)


def test_an_array_too_large_for_its_shadows_is_checked_a_window_at_a_time():
    size = 2**25
    blocks = [
        b.array("a", "uchar", size),
        b.parallel("i", 2, b.store("a", [b.element("a", 0) + size // 2], n("i"))),
    ]
    limit = ["--max-memory", 800]
    assert reasons(run(*blocks, flags=limit)) == ["elements"]
    (finding,) = errors_of(check(*blocks, flags=limit))
    assert f"a[{size // 2}]" in finding["message"]


def test_fields_share_the_shadows_of_their_elements(tmp_path):
    size = 2**21
    own = v.field(b.element("a", v.field(b.element("a", 0), "each", 0) + size // 2), "each", 3)
    blocks = [
        v.record("Bytes", v.has("each", "uchar", 32)),
        b.array("a", "Bytes", size),
        b.parallel("i", 2, v.put(own, "=", n("i"))),
    ]
    (tmp_path / "p.xml").write_text(b.project(*blocks))
    command = [BLOCKCL, "run", tmp_path / "p.xml", "--checked", "--no-sandbox"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        assert f"both write “a[{size // 2}]" in process.stderr.read()
        peak_bytes = os.wait4(process.pid, 0)[2].ru_maxrss * 1024
    assert peak_bytes < size * 32 * 16


def test_groups_that_wait_for_each_other_all_run():
    group = b.work_item("get_group_id")
    turn = b.atomic("add", "turn", 0, 0, "atomic_fetch")
    reply = check(
        b.array("turn", "int", 1),
        b.launch("work", 100, n("turn"), group=1),
        b.show(n("turn")),
        b.kernel(
            "work",
            [b.takes("turn", "int", 1)],
            b.declare("ticket", group),
            b.loop(b.compare(turn, "<", b.call("min", n("ticket"), 20))),
            b.atomic("add", "turn", 0, 1),
        ),
    )
    assert (errors_of(reply), reply["stdout"]) == ([], "100\n")


def test_a_verdict_names_what_it_did_not_see():
    blocks = [
        b.when(False, [b.parallel("i", 1, b.declare("x", 1)).set(id="idle")]),
        b.parallel("i", 1, v.raw("(void)i;").set(id="raw")),
    ]
    left_out = check(*blocks)["check"]["left_out"]
    assert [(each["reason"], each["block"]) for each in left_out] == [
        *(("never-ran", "idle"), ("raw-text", "raw"))
    ]
    done = blockcl("run", "-", "--checked", stdin=b.project(*blocks))
    assert done.returncode == 0 and "no problems" not in done.stderr
    assert "never ran" in done.stderr and "raw text" in done.stderr


def test_checks_that_do_not_build_are_not_called_done():
    blocks = [h.build_options("-Dfault_count=1"), *f.reversal(True)]
    reply = run(*blocks)
    assert (reply["ok"], reply["stdout"], reasons(reply)) == (True, "4 3 2 1\n", ["not-built"])
    assert [each["code"] for each in errors_of(check(*blocks))] == ["check-incomplete"]


def test_the_terminal_gets_the_output_and_a_verdict():
    done = blockcl("run", "-", "--checked", stdin=b.project(*f.reversal(True)))
    assert (done.stdout, done.stderr) == ("4 3 2 1\n", "The check found no problems.\n")
    done = blockcl("run", "-", "--checked", stdin=b.project(*f.reversal(False)))
    assert done.returncode == 1 and "[race, block array_get “read”]" in done.stderr
    assert "no problems" not in done.stderr
    assert blockcl("run", "-", "--checked", "--unchecked", stdin=b.project()).returncode == 2


SIZES = [b.parameter("w", 1024), b.parameter("h", 1024), b.parameter("n", 2**20)]


@pytest.mark.parametrize(
    "items, smaller",
    [(n("w") * n("h"), {"w": 64, "h": 64}), (n("n") // (n("h") - 1022), {"n": 8192})],
)
def test_a_long_check_shows_progress_and_offers_a_smaller_size(items, smaller):
    xml = b.project(*SIZES, *heavy(items, 64, rounds=20000))
    response = shared_server().request("POST", "/api/run?checked=1&device=cpu", xml)
    events = (event for event in map(json.loads, response) if event["event"] == "progress")
    first, second = next(events), next(events)
    response.close()
    assert 0 < first["done"] < second["done"] < second["total"]
    assert first["smaller"] == smaller


def test_a_check_that_runs_out_of_time_keeps_its_findings_and_says_so():
    xml = b.project(*SIZES, *heavy(n("n"), 64, race_in(0), rounds=20000))
    reply = reply_of("run", xml, "--checked", "--device=cpu", "--timeout", 8)
    found = {item["code"]: item for item in errors_of(reply)}
    assert (reply["ok"], list(found)) == (False, ["timeout", "race", "check-incomplete"])
    assert found["check-incomplete"]["mend"] == {"kind": "smaller", "set": {"n": 4096}}


def test_a_trace_of_a_faulty_kernel_shows_the_fault_as_a_step():
    (finding,) = errors_of(run(*f.loose_guard(False)))
    place = finding["trace"]
    flags = ["--launch", place["launch"], "--item", place["item"][0]]
    reply = reply_of("trace", b.project(*f.loose_guard(False)), *flags)
    assert errors_of(reply) == [finding]
    last = reply["trace"]["events"][-1]
    assert (last["kind"], last["block"]) == ("fault", "write")


def test_speed_and_tuning_check_before_they_time():
    xml = b.project(*f.zero_divisor(False))
    for command in (["trace", xml, "--speed"], ["tune", xml]):
        assert [each["code"] for each in errors_of(reply_of(*command))] == ["division-by-zero"]
