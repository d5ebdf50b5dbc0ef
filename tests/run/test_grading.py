"""What passes a lesson, and what does not."""

import numpy as np
from support import blocks as b
from support import host, standard
from support.blocks import Block, compare, element, here, name, size, when
from support.grading import assert_verdicts, by_kernel, double, doubling, errors_of, for_each
from support.grading import i, marks, n, write_lesson
from support.product import blockcl
from support.values import constant_array, field, has, lanes, put, raw_value, record
from support.values import raw, takes_constant

k, x = name("k"), name("x")
TWICE = b.store("b", [i], element("a", i) * 2)


def on_host(*body):
    return b.count("i", 0, size("a"), *body)


def scratch(fill=None):
    return b.array("t", "int", b.same_as("a"), fill)


def set_one(index, value):
    return b.parallel("j", 1, b.store("b", [index], value))


def test_cheats_and_faults_fail(tmp_path):
    through_one_element = doubling(
        b.array("t", "int", 1),
        for_each(b.store("t", [0], element("a", i)), b.store("b", [i], element("t", 0) * 2)),
    )
    all_but_the_last = when(compare(i, "<", size("b") - 1), [TWICE])
    results = assert_verdicts(
        write_lesson(tmp_path / "twice"),
        {
            "right": ("passed", by_kernel(b.store("b", [i], element("a", i) + element("a", i)))),
            "hard-coded": ("mismatch", doubling(for_each(b.store("b", [i], 2 * (i + 1))))),
            "a fixed size": ("mismatch", doubling(double(), sizes=8)),
            "counts on zeros": ("mismatch", by_kernel(b.add_to("b", [i], element("a", i) * 2))),
            "one left out": ("mismatch", by_kernel(all_but_the_last)),
            # On one thread its results are right.
            "racy": ("race", through_one_element),
            "one work-item": ("over-budget", doubling(b.parallel("j", 1, on_host(TWICE)))),
        },
        tmp_path,
    )
    coded = results["hard-coded"]["mismatch"]
    assert int(coded["got"]) == 2 * (coded["index"][0] + 1) != int(coded["expected"])
    left = results["one left out"]
    last = left["mismatch"]["sizes"]["n"] - 1
    assert (left["mismatch"]["index"], left["mismatch"]["got"]) == ([last], str(0x5A5A5A5A))
    assert left["message"].startswith(f"With n = {last + 1}: “b[{last}]” should be ")
    assert "computed from an element" in results["counts on zeros"]["message"]
    assert "has the size 8" in results["a fixed size"]["message"]


def test_work_on_the_host_fails_and_is_named(tmp_path):
    copy = for_each(b.store("b", [i], element("t", i)))
    read = here(element("a", i))
    is_it = compare(k, "==", read)
    takes_list = [b.takes("list", "int", 1)]
    cheats = {
        "into the output": [on_host(b.store("b", [i], read * 2))],
        "on all cores": [host.on_all_cores("i", 0, n, b.store("b", [i], read * 2))],
        "by a filling": [scratch(b.formula("i", read * 2)), copy],
        "by a table": [scratch(here(b.formula("i", i * 2))), copy],
        "by a swap": [scratch(b.formula("i", read * 2)), b.swap("t", "b")],
        "by a copy": [scratch(b.formula("i", read * 2)), host.copy("t", "b")],
        "in the input": [on_host(b.store("a", [i], read * 2)), host.copy("a", "b")],
        "in a mapped buffer": [
            host.buffer("t", "int", n),
            host.mapping("t", on_host(b.store("t", [i], read * 2))),
            host.read("t", "b"),
        ],
        "zeros for poison": [on_host(here(b.store("b", [i], 0))), double()],
        "as an argument": [on_host(b.declare("x", read * 2), set_one(i, x))],
        "by a test": [on_host(b.count("k", 0, 100, when(is_it, [set_one(i, k * 2)])))],
        "by leaving a loop": [
            on_host(
                b.declare("x", 0),
                b.count("k", 0, 100, when(is_it, [b.jump("BREAK")]), b.change("x", 2)),
                set_one(i, x),
            )
        ],
        "as a size": [on_host(b.array("t", "int", read), set_one(i, size("t") * 2))],
        "in a function": [
            b.do("work", name("b")),
            b.function("work", "void", takes_list, here(b.store("list", [0], 5))),
        ],
        "as a result": [
            set_one(0, b.invoke("twice", 1)),
            on_host(b.declare("x", b.invoke("get", name("a"), i)), set_one(i, x)),
            b.function("twice", "int", [b.takes("x", "int")], b.returns(x * 2)),
            b.function(
                "get",
                "int",
                [*takes_list, b.takes("i", "int")],
                b.returns(here(element("list", i))),
            ),
        ],
        "in a variable of Blockly's": [
            on_host(standard.put("v", read * 2), b.do("store", name("b"), i)),
            b.function(
                "store",
                "void",
                [b.takes("b", "int", 1), b.takes("i", "int")],
                b.declare("x", b.cast(standard.get("v"), "int")),
                set_one(i, x),
            ),
        ],
    }
    cases = {key: ("host-work", doubling(*blocks)) for key, blocks in cheats.items()}
    results = assert_verdicts(write_lesson(tmp_path / "twice"), cases, tmp_path)
    # Where the host both reads and sets an element, either block is at fault.
    for key in ["by a table", "zeros for poison", "as an argument", "by a test", "as a result"]:
        assert [item["block"] for item in errors_of(results[key])] == ["here"], key


def test_the_host_may_check_and_print(tmp_path):
    answer = doubling(
        b.use_device("gpu"),
        scratch(),
        on_host(b.store("t", [i], 0)),
        b.array("expected", "int", n, b.formula("i", b.invoke("twice", element("a", i)))),
        b.declare("x", b.invoke("twice", 1)),
        b.parallel("i", b.same_as("expected"), b.add_to("t", [i], element("a", i) * x)),
        b.do("report", name("expected")),
        b.swap("t", "b"),
        b.do("report", name("b")),
        b.matches("b", "expected"),
        on_host(when(compare(element("b", i), ">", 50), [b.show(i), b.jump("BREAK")])),
        b.function("twice", "int", [b.takes("x", "int")], b.returns(x * 2)),
        b.function("report", "void", [b.takes("list", "int", 1)], b.show(element("list", 0))),
    )
    assert_verdicts(write_lesson(tmp_path / "twice"), {"right": ("passed", answer)}, tmp_path)


def test_names_and_rules_about_blocks(tmp_path):
    lesson = write_lesson(
        tmp_path / "twice",
        by_kernel(TWICE),
        top={"toolbox": ["raw_statement"]},
        require=[{"blocks": ["work_item"], "fields": {"FUNCTION": "get_global_id"}}],
        forbid=[
            {"blocks": ["loop_*"], "message": {"en": "No loops, 100%s.", "ru": "Без циклов."}},
            {"blocks": ["text_print"], "more_than": 1},
        ],
    )
    right = by_kernel(TWICE)
    unused = b.kernel("k", [], b.declare("i", b.work_item()))
    in_constant = b.kernel("k", [here(takes_constant("a", "int"))], b.declare("i", b.work_item()))
    used = [b.launch("k", 1), unused]
    statement = Block("raw_statement", {"TEXT": ";"})
    idle_raw = b.kernel("idle", [], b.declare("x", here(raw_value("1", "int"))))
    idle_loop = b.count("k", 0, 2).set(disabled="true")
    cases = {
        "a disabled loop": ("passed", by_kernel(TWICE, idle_loop)),
        "no parameter": ("lesson-names", right.replace("parameter_declare", "var_declare")),
        "another name": ("lesson-names", right.replace(">b<", ">c<")),
        "another type": ("lesson-names", right.replace(">int<", ">long<")),
        "an unused kernel": ("lesson-rule", doubling(double(), unused)),
        "another field": ("lesson-rule", right.replace("get_global_id", "get_local_id")),
        "a loop": ("lesson-rule", by_kernel(here(b.count("k", 0, 2, TWICE)))),
        "too many": ("lesson-rule", doubling(b.show(1), here(b.show(2)), *used)),
        "past the counts": ("lesson-rule", doubling(b.launch("k", 1, name("a")), in_constant)),
        "raw in an unused kernel": ("lesson-rule", doubling(double(), *used, idle_raw)),
        "raw on the host": ("host-work", doubling(here(statement), *used)),
    }
    results = assert_verdicts(lesson, cases, tmp_path)
    for key in [
        "a loop",
        "too many",
        "past the counts",
        "raw in an unused kernel",
        "raw on the host",
    ]:
        assert [item["block"] for item in errors_of(results[key])] == ["here"], key
    assert results["a loop"]["message"] == "No loops, 100%s."
    russian = marks(lesson, {"a loop": cases["a loop"][1]}, tmp_path, "--lang", "ru")
    assert russian["a loop"]["message"] == "Без циклов."


def test_a_pass_names_what_the_check_did_not_see(tmp_path):
    hidden = by_kernel(TWICE, here(raw(";")))
    idle = doubling(double(), here(b.kernel("idle", [], b.declare("x", 0))))
    lesson = write_lesson(tmp_path / "twice", hidden)
    cases = {"raw": hidden, "idle": idle, "plain": doubling(double())}
    results = assert_verdicts(lesson, {k: ("passed", v) for k, v in cases.items()}, tmp_path)
    assert results.pop("plain")["message"].endswith("the check found no problems.")
    for key, reason in [("raw", "raw text"), ("idle", "never ran")]:
        (unseen,) = [d for d in results[key]["diagnostics"] if d["code"] == "check-incomplete"]
        assert unseen["block"] == "here" and reason in unseen["message"]
        assert results[key]["message"].endswith(f"see everything. {unseen['message']}")
    assert "raw text" in blockcl("grade", lesson, lesson / "solution.xml").stdout


def test_groups_of_any_size_are_the_largest_that_divide_the_launch(tmp_path):
    def storing(value):
        kernel = b.kernel("k", [b.takes("b", "int", 1)], b.store("b", [b.work_item()], value))
        return doubling(b.launch("k", size("b"), name("b")), kernel)

    lesson = write_lesson(tmp_path / "twice", storing(250), parameters={"n": [1000, 1000]})
    answer = storing(b.work_item("get_local_size"))
    assert_verdicts(lesson, {"": ("passed", answer)}, tmp_path)


def test_every_access_and_launch_is_counted(tmp_path):
    # More work-items than a trace holds.
    length = 1031
    budget = {"reads": {"at_most": 1, "per": "a"}, "writes": 1, "launches": 1}
    lesson = write_lesson(
        tmp_path / "twice", parameters={"n": [length, length]}, rounds=1, budget=budget
    )
    once_more = when(compare(i, "==", size("b") - 1), [b.declare("x", element("a", 0))])
    answer = doubling(for_each(TWICE, once_more), b.parallel("i", 1, b.declare("x", 0)))
    result = assert_verdicts(lesson, {"": ("over-budget", answer)}, tmp_path)[""]
    reads, launches = (item["message"] for item in errors_of(result))
    assert f"read global memory {length + 1} times, and the lesson allows {length}." in reads
    assert "launches is 2, and the lesson allows 1." in launches


def test_records_reals_and_given_shapes(tmp_path):
    row, column = name("row"), name("column")
    place = lanes(field(element("balls", row, column), "at"), "y")

    def moving(by, first="int"):
        return b.project(
            b.parameter("speed", 1, "float"),
            b.array("balls", "Ball", b.shape(1, 1), role="input"),
            b.parallel("row column", b.same_as("balls"), put(place, "+=", by)),
            record("Ball", has("id", first), has("at", "float3"), has("tags", "uchar", 2)),
        )

    speed = name("speed")
    lesson = write_lesson(
        tmp_path / "move",
        moving(speed),
        parameters={"speed": [1.5, 4.0], "cols": {"range": [4, 13], "multiple_of": 3}},
        inputs={"balls": {"range": [-9, 9], "shape": [3, "cols"]}},
        outputs={"balls": {}},
        tolerance=0.01,
    )
    late = b.choice(compare(row * 100 + column, ">=", 204), 1, 0)
    cases = {
        "close": ("passed", moving(speed + 0.005)),
        "off": ("mismatch", moving(speed + late)),
        "other fields": ("lesson-names", moving(speed, first="float")),
    }
    found = assert_verdicts(lesson, cases, tmp_path)["off"]["mismatch"]
    assert (found["array"], found["index"], found["part"]) == ("balls", [2, 4], ".at.y")
    assert np.float32(found["got"]) - np.float32(found["expected"]) == 1
    assert found["sizes"]["cols"] == 6 and 1.5 <= found["sizes"]["speed"] <= 4


def test_a_seed_repeats_the_inputs_and_no_seed_does_not(tmp_path):
    lesson = write_lesson(tmp_path / "twice", inputs={"a": {"range": [0, 1000000000]}}, rounds=1)
    first, second = (marks(lesson, {"": doubling()}, tmp_path)[""] for _ in range(2))
    assert first["mismatch"]["expected"] != second["mismatch"]["expected"]
    assert marks(lesson, {"": doubling()}, tmp_path, "--seed", first["seed"])[""] == first


def test_a_lesson_may_let_the_host_work_and_kernels_add_to_zeros(tmp_path):
    adding = for_each(b.add_to("b", [i], element("a", i) * 2))
    lesson = write_lesson(
        tmp_path / "twice", doubling(adding), outputs={"b": {"start": "zeros"}}, host_work=True
    )
    table = constant_array("two", "int", 1, "2")
    answer = doubling(table, on_host(b.store("b", [i], element("a", i) * element("two", 0))))
    assert_verdicts(lesson, {"on the host": ("passed", answer)}, tmp_path)


def test_queues_and_elements_to_leave_alone(tmp_path):
    def half(rest):
        return for_each(when(compare(i % 4, "==", rest), [TWICE]))

    def on_two(*launches):
        return doubling(host.queue("q"), launches[0], host.on_queue("q", *launches[1:]))

    lesson = write_lesson(tmp_path / "twice", on_two(half(0), half(1)), queues=2)
    cases = {
        "two": ("passed", on_two(half(1), half(0))),
        "one": ("lesson-rule", doubling(half(0), half(1))),
        "too much": ("mismatch", on_two(half(0), half(1), half(2))),
    }
    assert "should be left alone" in assert_verdicts(lesson, cases, tmp_path)["too much"]["message"]


def test_a_lesson_may_ask_for_the_waits_that_opencl_needs(tmp_path):
    copy = for_each(b.store("t", [i], element("a", i)))
    use = b.here(double(source="t"))
    recorded = host.on_queue("p", host.recording("e", copy))
    hold = host.wait_for("e", "hold_queue")
    filled = host.buffer("x", "int", 1), host.on_queue(
        "p", copy, host.recording("e", host.fill("x", 0))
    )

    def queued(*blocks, order="in_order"):
        declarations = [host.queue("p"), host.queue("q", order=order), host.event("e")]
        return doubling(b.array("t", "int", b.same_as("a")), *declarations, *blocks)

    def on_q(*blocks):
        return host.on_queue("q", *blocks)

    def launched(*waits):
        """The same with launch blocks, whose kernel says which array is written."""
        parameters = [b.takes("x", "int", 1), b.takes("y", "int", 1), b.takes("by", "int")]
        store = b.store("y", [b.work_item()], element("x", b.work_item()) * name("by"))
        first = host.recording("e", b.launch("k", size("a"), name("a"), name("t"), 1))
        second = b.launch("k", size("a"), name("t"), name("b"), 2)
        kernel = b.kernel("k", parameters, store)
        return queued(host.on_queue("p", first), on_q(*waits, second), kernel)

    lesson = write_lesson(tmp_path / "twice", queued(recorded, on_q(hold, use)), waits=True)
    cases = {
        "no wait": ("race", queued(recorded, on_q(use))),
        "too late": ("race", queued(recorded, on_q(use, hold))),
        "too early": ("race", queued(on_q(hold), recorded, on_q(use))),
        "the wrong queue": ("race", queued(recorded, hold, on_q(use))),
        "not recorded": ("race", queued(host.recording("e"), copy, on_q(hold, use))),
        "in any order": ("race", queued(on_q(copy, use), order="any_order")),
        "a write after a read": ("race", queued(on_q(double(source="t")), copy)),
        "launches with no wait": ("race", launched()),
        "launches with a wait": ("passed", launched(hold)),
        "the host waits": ("passed", queued(recorded, host.wait_for("e"), on_q(use))),
        "a queue is finished": ("passed", queued(recorded, host.finish("p"), on_q(use))),
        "a later command is waited for": ("passed", queued(*filled, on_q(hold, use))),
        "both only read": ("passed", queued(recorded, on_q(double()))),
        "two branches": ("passed", queued(when(compare(n, ">", 9), [double()], [on_q(double())]))),
    }
    (error,) = errors_of(assert_verdicts(lesson, cases, tmp_path)["too late"])
    assert error["block"] == "here" and "“t”" in error["message"]
