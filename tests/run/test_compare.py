"""blockcl compare, its route, and the measuring that it shares with Tune."""

import json

import numpy
import pytest

from support import blocks as b
from support import host as h
from support import values as v
from support.blocks import name as n
from support.product import blockcl, example, reply_of
from support.server import serving
from support.tuning import codes, post_form, wasteful


def compare(folder, projects, *flags):
    """The reply for projects that are saved as a.xml, b.xml and so on."""
    done = compare_as_text(folder, projects, "--json", *flags)
    return {**json.loads(done.stdout), "status": done.returncode}


def compare_as_text(folder, projects, *flags):
    names = [f"{letter}.xml" for letter in "abcdefghi"[: len(projects)]]
    for name, xml in zip(names, projects):
        (folder / name).write_text(xml)
    return blockcl("compare", *names, *flags, cwd=folder)


def over_http(*projects, query="", files=()):
    others = [("other", f"{index}.xml", xml) for index, xml in enumerate(projects[1:], 2)]
    parts = [("project", "1.xml", projects[0]), *others, *files]
    return post_form(f"/api/compare{query}", parts)[-1]


def statuses(reply):
    return [each["status"] for each in reply["candidates"]]


def making(name, type_name, sizes, value, indices="i", first=()):
    at = [n(index) for index in indices.split()]
    loop = b.parallel(indices, n(name), b.store(name, at, value))
    return b.project(*first, b.array(name, type_name, sizes), loop)


def doubling(result="c", source="a"):
    given = [
        b.parameter("n", 8),
        b.array(source, "float", n("n"), b.random_fill(0, 1, 1), role="input"),
    ]
    return making(result, "float", b.same_as(source), b.element(source, n("i")) * 2, first=given)


def test_the_faster_of_two_right_projects_wins(tmp_path):
    slow, quick = (b.project(*wasteful("", rounds)) for rounds in (100000, 60))
    reply = compare(tmp_path, [slow, quick], "--repeats=5", "--out=a=a.npy")
    assert (reply["status"], reply["ok"], reply["diagnostics"], reply["winner"]) == (0, True, [], 1)
    for name, each in zip(["a.xml", "b.xml"], reply["candidates"], strict=True):
        times = sorted(each["times_ms"])
        assert (each["name"], each["status"], each["repeats"], len(times)) == (name, "timed", 5, 5)
        assert [each["min_ms"], each["ms"], each["max_ms"]] == times[::2]
        assert each["spread_ms"] == [times[0], times[3]]
    assert reply["candidates"][1]["compared"] == ["a"]
    assert numpy.load(tmp_path / "a.npy").tolist() == [2] * 64

    heading, first, second, *rest = compare_as_text(tmp_path, [slow, quick]).stdout.splitlines()
    assert first.count("#") > 10 and second.count("#") == 1
    assert rest[0] == "Verified in b.xml: a." and rest[1].endswith("times as fast as a.xml.")


def test_a_loop_and_a_pattern_match_numpys_product(tmp_path):
    a, right = numpy.random.default_rng(1).normal(size=(2, 32, 32)).astype("f4")
    for name, array in dict(a=a, b=right, c=a.astype("f8") @ right).items():
        numpy.save(tmp_path / f"{name}.npy", array)
    projects = [example(name).read_text() for name in ("matmul_naive", "pattern_matmul")]
    flags = ["--in=a=a.npy", "--in=b=b.npy", "--reference=c=c.npy"]
    reply = compare(tmp_path, projects, *flags)
    assert (reply["ok"], [each["compared"] for each in reply["candidates"]]) == (True, [["c"]] * 2)

    reply = compare(tmp_path, projects, *flags, "--tolerance=0")
    assert (reply["status"], statuses(reply), reply["winner"]) == (1, ["differs"] * 2, None)
    advised = reply["candidates"][0]["reason"].split("A tolerance of ")[1].split()[0]
    assert float(advised) < 1e-5
    assert statuses(compare(tmp_path, projects, *flags, f"--tolerance={advised}"))[0] == "timed"


def test_projects_take_turns(tmp_path):
    def noting(letter):
        # With a queue of its own, a program runs whole in each turn.
        note = f'FILE *log = fopen("log", "a"); fputs("{letter}", log); fclose(log);'
        first = [v.raw_definition("#include <cstdio>", "HOST"), v.raw(note), h.queue("own")]
        return making("a", "int", 4, n("i"), first=first)

    assert compare(tmp_path, [noting("A"), noting("B")], "--no-sandbox", "--repeats=4")["ok"]
    first_runs, warm_up_and_first_turn = "AB", "AABB"
    assert (tmp_path / "log").read_text().startswith(first_runs + warm_up_and_first_turn + "AB" * 3)


def test_a_mismatch_names_the_array_the_place_and_both_values():
    right = n("y") * 10 + n("x")
    wrong = b.choice(b.compare(right, "==", 12), 99, right)
    projects = [making("m", "int", b.shape(3, 4), each, "y x") for each in (right, wrong, right)]
    reply = over_http(*projects)
    assert (reply["ok"], statuses(reply)) == (False, ["timed", "differs", "timed"])
    assert reply["winner"] != 1 and reply["candidates"][1]["ms"] > 0
    assert reply["candidates"][1]["mismatch"] == dict(
        array="m", place="[1, 2]", actual="99", expected="12"
    )
    assert [(each["code"], each["message"]) for each in reply["diagnostics"]] == [
        (
            "mismatch",
            "2.xml: “m” differs at [1, 2]: it has 99, where “1.xml” has 12. "
            "Numbers that differ: 1 of 12.",
        )
    ]


def test_types_lanes_and_flat_lists_are_compared_by_their_numbers():
    lanes = v.vector("float2", n("i") * 2, n("i") * 2 + 1)
    reply = over_http(
        making("a", "double", b.shape(2, 3), n("y") * 3 + n("x"), "y x"),
        making("a", "int", 6, n("i")),
        making("a", "float2", 3, lanes),
        making("a", "float", b.shape(3, 2), n("y") * 2 + n("x"), "y x"),
    )
    assert statuses(reply) == ["timed", "timed", "timed", "differs"]
    assert reply["candidates"][3]["reason"] == "“a” has the size 3 x 2, where “1.xml” has 2 x 3."


def test_equal_inputs_do_not_make_results_of_other_names_the_same():
    projects = [doubling("c"), doubling("out")]
    reply = over_http(*projects)
    assert (reply["ok"], statuses(reply)) == (False, ["timed", "unverified"])
    assert (codes(reply), reply["winner"]) == (["not-compared"], None)
    paired = over_http(*projects, query="?result=c=out")
    assert (paired["ok"], paired["candidates"][1]["compared"]) == (True, ["out"])
    assert statuses(over_http(*projects, query="?result=c")) == ["timed", "unverified"]


def test_results_that_are_all_zero_get_a_warning():
    reply = over_http(in_place(2, 5, None), in_place(3, 5, None))
    assert (statuses(reply), codes(reply)) == (["timed"] * 2, ["all-zeros"])


def test_an_input_of_zeros_gets_a_warning_though_the_result_has_none():
    def plus_one(factor):
        value = b.element("x", n("i")) * factor + 1
        arrays = b.array("x", "int", 5, role="input"), b.array("y", "int", 5)
        return b.project(*arrays, b.parallel("i", n("y"), b.store("y", [n("i")], value)))

    [warning] = over_http(plus_one(2), plus_one(3))["diagnostics"]
    assert warning["code"] == "all-zeros" and warning["message"].startswith("“x” holds only zeros")


def in_place(factor, size, fill):
    loop = b.parallel("i", n("y"), b.store("y", [n("i")], b.element("y", n("i")) * factor))
    return b.project(b.array("y", "int", size, fill, role="input"), loop, b.parameter("late", 1))


def test_a_project_with_other_fillings_is_given_the_first_ones_inputs():
    first = in_place(2, 5, b.formula("i", n("i") + 1))
    reply = over_http(first, in_place(2, 9, None), in_place(3, 5, None), query="?set=late=2")
    assert statuses(reply) == ["timed", "timed", "differs"]
    mismatch = reply["candidates"][2]["mismatch"]
    assert mismatch == dict(array="y", place="[0]", actual="3", expected="2")
    assert sorted(codes(reply)) == ["lent-inputs", "lent-inputs", "mismatch"]
    assert codes(over_http(first, in_place(3, 5, b.formula("i", n("i") + 1)))) == ["mismatch"]


def test_inputs_that_cannot_be_lent_are_named_as_the_cause():
    def sized(size):
        return making("c", "int", n("n"), n("i"), first=[b.parameter("n", size)])

    reason = over_http(sized(8), sized(9))["candidates"][1]["reason"]
    assert reason.endswith("The parameter “n” is 9 here and 8 there, so set it for both.")
    assert over_http(sized(8), sized(9), query="?set=n=5")["diagnostics"] == []

    # Fractions do not fit in its input.
    given = [b.array("a", "int", 8, role="input")]
    whole = making("c", "float", 8, b.element("a", n("i")) * 2, first=given)
    reason = over_http(doubling(), whole)["candidates"][1]["reason"]
    assert reason.startswith("“a” differs") and "This array is an input" in reason


def test_each_project_takes_the_files_that_it_has_a_name_for():
    files = [(f"in:{name}", "in.csv", "1\n2\n3\n") for name in "ax"]
    files.append(("reference:c", "twice.csv", "2\n4\n6\n"))
    reply = over_http(doubling(source="a"), doubling(source="x"), files=files)
    assert (statuses(reply), codes(reply)) == (["timed"] * 2, ["not-shared"] * 2)
    assert [each["compared"] for each in reply["candidates"]] == [["c"]] * 2


def test_a_faulty_project_is_named_and_the_others_are_still_compared():
    far = b.parameter("far", 9)
    beyond = making("c", "float", 8, b.element("c", n("i") + n("far")), first=[far])
    reply = over_http(doubling(), beyond, "<xml", doubling())
    assert statuses(reply) == ["timed", "skipped", "skipped", "timed"]
    found = [each for each in reply["diagnostics"] if each["severity"] == "error"]
    assert [(each["message"][:5], each["block"]) for each in found] == [
        ("2.xml", None),
        ("3.xml", None),
    ]
    assert found[0]["code"] == "out-of-bounds"


@pytest.mark.parametrize(
    "count, flag, status, words",
    [
        (1, "--json", 2, "from 2 to 8"),
        (9, "--json", 2, "from 2 to 8"),
        (2, "--set=size=3", 2, "has a parameter called “size”"),
        (2, "--in=c=a.csv", 2, "has an input array called “c”"),
        (2, "--tolerance=0,1", 2, "“0,1” is not"),
        (2, "--repeats=2", 2, "from 3 to 100"),
        (2, "--reference=c.npy", 2, "has no “=”"),
        (2, "--reference=c=gone.npy", 1, "gone.npy: No such file"),
        (2, "--reference=d=gone.npy", 1, "no top-level array called “d”"),
        (2, "gone.xml", 1, "Cannot read gone.xml"),
    ],
)
def test_a_mistake_is_refused_by_its_cause(tmp_path, count, flag, status, words):
    reply = compare(tmp_path, [doubling()] * count, flag)
    assert (reply["status"], reply["ok"], reply.get("winner")) == (status, False, None)
    assert words in reply["diagnostics"][0]["message"]


def stepping(*steps, size=4):
    """A launch of `step` crashes unless a[0] is what it is told, and then adds 1 to b[0]."""
    parameters = [b.takes("a", "int", 1), b.takes("b", "int", 1), b.takes("wanted", "int")]
    trap = v.raw("if (a[0] != wanted) *(volatile global int *)8 = 1;")
    return b.project(
        v.raw_definition("#include <cstdio>", "HOST"),
        v.raw('fputs("ran ", stderr);'),
        b.kernel("step", parameters, trap, b.store("b", [0], b.element("a", 0) + 1)),
        b.array("zeros", "int", size),
        b.array("fives", "int", size, b.formula("i", 5)),
        *steps,
    )


def step(source, target, wanted):
    return b.launch("step", 1, n(source), n(target), wanted)


SEVEN = b.store("fives", [0], 7)
PROGRAMS = {
    "in place": stepping(step("zeros", "zeros", 0), step("zeros", "zeros", 1), size=3),
    "to and fro": stepping(step("fives", "zeros", 5), step("zeros", "fives", 6), size=1 << 19),
    "changed by the host": stepping(step("fives", "zeros", 5), SEVEN, step("fives", "zeros", 7)),
    "in a buffer": stepping(
        *(h.buffer("held", "int", 4), h.write("fives", "held"), step("held", "zeros", 5)),
        *(h.fill("held", 9), step("held", "held", 9), h.fill("held", 0)),
    ),
}


@pytest.mark.any_device
@pytest.mark.parametrize("name", PROGRAMS)
def test_repeats_see_the_data_of_the_first_run_without_its_host(name):
    reply = over_http(PROGRAMS[name], PROGRAMS[name])
    assert (statuses(reply), reply["stderr"]) == (["timed"] * 2, "ran ")


def test_a_program_runs_whole_where_its_launches_cannot_be_replayed():
    parameters = [b.takes("a", "int", 1), b.takes("b", "int", 1)]
    read = b.kernel("read", parameters, b.store("b", [0], b.element("a", 0)))
    launch = b.launch("read", 1, n("fives"), n("zeros"))
    xml = stepping(read, launch, SEVEN, step("fives", "zeros", 7), size=1 << 19)
    reply = over_http(xml, xml, query="?repeats=3")
    assert (statuses(reply), reply["stderr"]) == (["timed"] * 2, "ran " * 5)


def test_a_waiting_project_is_not_stopped_for_the_time_that_others_take(tmp_path):
    header = v.raw_definition("#include <unistd.h>", "HOST")
    sleepy = making("a", "int", 4, n("i"), first=[header, v.raw("sleep(2);")])
    reply = compare(tmp_path, [making("a", "int", 4, n("i")), *[sleepy] * 3], "--timeout=5")
    assert statuses(reply) == ["timed"] * 4


def test_in_a_class_the_projects_share_the_memory_of_one_run():
    ones = b.array("b", "int", 1 << 26, b.formula("i", 1))
    large = making("a", "int", 1 << 26, n("i"), first=[ones])
    parts = [("project", "1.xml", large), ("other", "2.xml", large)]
    with serving("--no-open", "--public-url", "http://class.test", "--max-memory", 600) as server:
        reply = post_form("/api/compare", parts, server)[-1]
    assert statuses(reply) == ["skipped"] * 2 and "200 MB" in reply["candidates"][0]["reason"]


def test_a_reference_table_takes_columns(tmp_path):
    first = b.array("y", "int", 2, b.numbers("1 2"))
    loop = b.parallel("i", n("y"), b.store("y", [n("i")], b.element("y", n("i")) * 2))
    (project := tmp_path / "p.xml").write_text(b.project(first, loop))
    (tmp_path / "ref.csv").write_text("who,wrong,right\nal,2,2\nbo,5,4\n")
    flags = project, f"--reference=y={tmp_path}/ref.csv"
    assert reply_of("compare", project, *flags, "--columns=y=right")["ok"]
    assert "mismatch" in codes(reply_of("compare", project, *flags, "--columns=y=wrong"))
