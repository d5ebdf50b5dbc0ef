"""Programs with their expected output, as docs/language.md describes them."""

import json
import math

import numpy as np
import pytest

from support import blocks as b
from support import values as v
from support.blocks import Block, name as n, number
from support.interception import intercepting
from support.product import (
    CLANG,
    ROOT,
    blockcl,
    compile_kernel_strictly,
    execute,
    generate,
    lines_of,
    output_of,
    reply_of,
)
from support.reference import random_ints


def assert_prints(cases, *before):
    assert lines_of(*before, *[b.show(value) for value, _ in cases]) == [text for _, text in cases]


def test_arithmetic_on_literals():
    assert_prints(
        [
            (2 - (number(3) + 4), "-5"),
            ((number(6) + 7) % 13, "0"),
            (-number(-5), "5"),
            (-(-number(5)), "5"),
            (0.1 + (number(0.2) + 0.3), "0.6"),
            ((number(0.1) + 0.2) + 0.3, "0.6000000000000001"),
            (number(7) / 2, "3.5"),
            (number(-7) // 2, "-3"),
            (number(-7) % 2, "-1"),
            (number(7.5) % 2, "1.5"),
            (number(7) // 2 + 0.5, "3.5"),
            (number(50000) * 50000, "2500000000"),
            (b.call("max", 50000, 1) * 50000, "2500000000"),
            (b.choice(True, 2000000000, 1) + 2000000000, "4000000000"),
            (b.call("floor", 2**53 + 1), str(2**53 + 1)),
            (number(2) ** 53 + 1, "9007199254740993"),
            (number(2) ** -1, "0.5"),
            (number("0xFF"), "255"),
            (number("010"), "10"),
            (number(-2147483648), "-2147483648"),
            (number(-(2**63)), str(-(2**63))),
            (number(2**64 - 1), str(2**64 - 1)),
            (number("1e21"), "1e+21"),
            (number("1e-7"), "1e-7"),
            (number("0.000001"), "0.000001"),
            (number("123e3"), "123000"),
            (number(1) / 0, "Infinity"),
            (b.call("sqrt", -1), "NaN"),
            (b.call("sqrt", 2), repr(math.sqrt(2))),
            (b.cast(-2.9, "int"), "-2"),
            (b.cast(300, "uchar"), "44"),
            (b.cast(True, "float"), "1"),
            (Block("math_single", {"OP": "POW10"}, NUM=3), "1000"),
        ]
    )


def test_literals_take_their_type_from_where_they_stand():
    assert_prints(
        [
            (n("f") + 0.2, "0.3"),
            (n("d") + 0.2, "0.30000000000000004"),
            (n("i") + 3000000000, "3000000007"),
            (n("u") - 2, "4294967295"),
            (n("small") + n("small"), "400"),
            (b.call("max", n("f"), 0), "0.1"),
            (b.call("max", n("small"), 3), "200"),
            (b.call("max", n("u"), -n("i")), "1"),
            (b.compare(number(0) - n("i"), "<", n("u")), "true"),
            (b.compare(b.negation(True), "==", b.compare(1, "<", 2)), "false"),
            (b.choice(False, "yes", "no"), "no"),
        ],
        b.declare("f", 0.1),
        b.declare("d", 0.1, "double"),
        b.declare("i", 7),
        b.declare("u", 1, "uint"),
        b.declare("small", 200, "uchar"),
    )


def test_undecided_fractions_are_the_same_on_both_sides():
    def prints():
        return b.printf(
            "%d %d %d %d",
            b.cast(n("s") * 0.29, "int"),
            b.cast(b.call("floor", n("big") / 10), "int"),
            b.compare(n("big"), ">", 123456788.5),
            b.compare(number(0.1) + 0.2, "==", 0.3),
        )

    expected = f"{int(100 * 0.29)} 12345678 1 0"
    assert (
        lines_of(
            b.parameter("s", 100),
            b.parameter("big", 123456789),
            prints(),
            b.parallel("i", 1, prints()),
        )
        == [expected] * 2
    )


def test_change_agrees_with_set():
    blocks = [b.declare("x", 10), b.change("x", -0.5), b.show(n("x"))]
    assert lines_of(*blocks, warnings=["lossy-conversion"]) == ["9"]


def test_loops_at_the_edge_of_their_type_end():
    assert lines_of(
        b.count("i", 2**31 - 2, 2**31 - 1, b.show(n("i")), operator="LTE"),
        b.declare("times", 2e7),
        b.declare("rounds", 0),
        b.repeat(n("times"), b.change("rounds", 1)),
        b.show(n("rounds")),
    ) == ["2147483646", "2147483647", "20000000"]


def test_branches_and_loops():
    def fizz(i):
        return b.when(
            b.compare(i % 2, "==", 0),
            [b.show("even")],
            b.compare(i, "==", 3),
            [b.show("three")],
            [b.show(i)],
        )

    assert (
        lines_of(
            b.count("i", 1, 4, fizz(n("i")), operator="LTE"),
            b.count("i", 5, 1, b.show(n("i")), step=2, operator="GTE"),
            b.count("x", 0, 1, b.show(n("x")), step=0.5),
            b.declare("k", 2),
            b.repeat(n("k"), b.change("k", 10)),
            b.show(n("k")),
            b.loop(
                True,
                b.change("k", -1),
                b.when(b.compare(n("k"), ">", 19), [b.jump("continue")]),
                b.jump("break"),
            ),
            b.loop(b.compare(n("k"), "<", 18), b.change("k", -1), mode="UNTIL"),
            b.show(n("k")),
            b.count("j", 0, number(3) / 2, b.show(n("j"))),
        )
        == "1 even three even 5 3 1 0 0.5 22 17 0 1".split()
    )


def test_scopes_bind_by_id_then_by_name():
    assert lines_of(
        b.declare("x", 1).set(id="outer"),
        b.repeat(1, b.declare("x", n("x") + 1), b.show(n("x")), b.show(n("stale name", "outer"))),
        b.show(n("x", "gone")),
        warnings=["hidden-name"],
    ) == ["2", "1", "1"]


def test_disabled_blocks_are_skipped_and_stacks_run_in_position_order():
    xml = b.project(
        b.show(1),
        b.show(2).set(disabled="true"),
        b.show(3),
        b.show(4).set(disabled_reasons="MANUALLY_DISABLED"),
        loose=[b.show(0).set(x=500, y=-100), b.show(5).set(x=500, y=0)],
    )
    assert output_of(xml).split() == ["0", "1", "3", "5"]


def test_text_and_comments_stay_text():
    texts = [
        'say "hi"',
        "back\\slash\\",
        "%s %n %d",
        "\x011",
        "what??/",
        "a\tb",
        "日本語 😀",
        "\u202eabc",
        "{{body}}",
    ]
    comments = [
        "line\nbreak",
        "*/ /*",
        "trigraph??/",
        "final\\",
        "space after\\ ",
        "cr\rbcl::print(0);",
    ]
    assert output_of(
        b.project(
            *[b.show(text) for text in texts],
            *[b.show(i).commented(text) for i, text in enumerate(comments)],
            b.parallel(
                "i", 1, *[b.printf(f'"{i}\\%%').commented(text) for i, text in enumerate(comments)]
            ),
        )
    ).split("\n") == texts + list("012345") + [f'"{i}\\%' for i in range(6)] + [""]


def test_formats_fit_the_type_of_their_values():
    def prints():
        return [
            b.printf("%d|%5d|%-3d|%03d|%x|%c", 2**40, 42, 7, 7, 255, 65),
            b.printf("%d|%ld|%.2f|%s|%d%%", b.cast(4000000000, "uint"), 3, 2, "text", True),
        ]

    expected = ["1099511627776|   42|7  |007|ff|A", "4000000000|3|2.00|text|1%"]
    assert lines_of(*prints(), b.parallel("i", 1, *prints()), b.show("end")) == expected * 2 + [
        "end"
    ]


def test_awkward_names_work_and_stay_recognisable(tmp_path):
    names = [
        "max",
        "max_",
        "kernel",
        "new",
        "M_PI",
        "my var",
        "my_var",
        "2x",
        "média",
        "姓名",
        "😀",
        "argc",
        "_",
        'a"b',
    ]
    xml = b.project(
        *[b.declare(text, i) for i, text in enumerate(names)],
        b.array("out", "int", len(names)),
        b.parallel(
            "i",
            1,
            *[b.store("out", [i], b.call("max", n(text), 0)) for i, text in enumerate(names)],
        ),
        b.show(n("out")),
        *[b.launch(text, 1, n("out")) for text in ("main", "dot", "média")],
        b.show(b.element("out", 0)),
        *[
            b.kernel(
                text,
                [b.takes("global", "int", 1)],
                b.store("global", [0], b.element("global", 0) + 1),
            )
            for text in ("main", "dot", "média")
        ],
    )
    assert output_of(xml).splitlines() == [" ".join(map(str, range(len(names)))), "3"]
    host, kernel = generate(xml, tmp_path)
    for spelt in [
        "max_2",
        "max_",
        "kernel_",
        "new_",
        "M_PI_",
        "my_var_2",
        "my_var",
        "n2x",
        "média",
        "姓名",
    ]:
        assert f"int {spelt} =" in host
    assert "void main_(" in kernel and "void dot_(" in kernel and "void media(" in kernel


@pytest.mark.toolchain
def test_no_macro_of_the_headers_can_capture_a_name(tmp_path):
    headers = "#include <cstdio>\n#include <cmath>\n"
    for name in ("blockcl", "standard", "vectors", "builtins"):
        headers += f'#include "{ROOT}/runtime/core/{name}.hpp"\n'
    dumps = execute(["g++", "-std=c++17", "-xc++", "-dM", "-E", "-"], headers).stdout
    dumps += execute([CLANG, "-xcl", "-cl-std=CL1.2", "-dM", "-E", "-"]).stdout
    names = {line.split()[1].split("(")[0] for line in dumps.splitlines()}
    names = sorted(text for text in names if not text.startswith("_"))
    assert {"EOF", "M_PI", "CLK_LOCAL_MEM_FENCE"} <= set(names)

    def body():
        return [b.repeat(1, b.declare(text, 1), b.change("sum", n(text))) for text in names]

    assert (
        lines_of(
            b.declare("sum", b.call("sqrt", 0)),
            b.declare(
                "uses_every_header", v.apply("vector_function_1", "length", v.vector("float2", 0))
            ),
            b.when(b.compare("a", "==", "b"), []),
            *body(),
            *[b.repeat(1, b.array(text, "int", 1)) for text in names],
            b.printf("%.0f", n("sum")),
            b.parallel("i", 1, b.declare("sum", 0), *body(), b.printf("%d", n("sum"))),
        )
        == [str(len(names))] * 2
    )


def test_arrays_follow_changes_on_either_side():
    def double():
        return b.parallel("i", n("a"), b.store("a", [n("i")], b.element("a", n("i")) * 2))

    assert lines_of(
        b.array("a", "int", 3, b.formula("i", n("i"))),
        double(),
        b.show(n("a")),
        b.store("a", [0], 5),
        double(),
        double(),
        b.show(n("a")),
        b.array("zeros", "int", 3),
        b.parallel("i", 1, b.store("zeros", [1], 7)),
        b.show(n("zeros")),
        b.repeat(
            2,
            b.array("fresh", "int", 1),
            b.parallel("i", 1, b.store("fresh", [0], b.element("fresh", 0) + 1)),
            b.show(n("fresh")),
        ),
    ) == ["0 2 4", "20 8 16", "0 7 0", "1", "1"]


@pytest.mark.toolchain
def test_a_loop_of_launches_makes_no_transfer(tmp_path):
    xml = b.project(
        b.array("step", "int", 2, b.formula("i", n("i") + 1)),
        b.array("a", "int", 2),
        b.repeat(
            800,
            b.parallel(
                "i",
                n("a"),
                b.store("a", [n("i")], b.element("a", n("i")) + b.element("step", n("i"))),
            ),
            b.declare("x", b.element("step", 0)),
        ),
        b.show(n("a")),
        b.show(n("a")),
    )
    calls = ["clEnqueueReadBuffer", "clEnqueueWriteBuffer"]
    env = intercepting(tmp_path, **{call: f'fputs("{call} ", stderr);' for call in calls})
    reply = reply_of("run", xml, "--no-sandbox", "--unchecked", env=env)
    assert (reply["stdout"], len(reply["launches"])) == ("800 1600\n" * 2, 800)
    assert reply["stderr"].split() == ["clEnqueueWriteBuffer", "clEnqueueReadBuffer"]
    # A check looks at its table of faults once for all of them.
    checked = reply_of("run", xml, "--no-sandbox", env=env)
    assert checked["stderr"].split() == [*reply["stderr"].split(), "clEnqueueReadBuffer"]


def test_matrices_of_different_shapes_and_three_dimensions(tmp_path):
    z, y, x = n("z"), n("y"), n("x")
    output_of(
        b.project(
            b.array("m", "short", b.shape(3, 5), b.formula("y x", y * 5 + x)),
            b.array("cube", "long", b.shape(2, 5, 3)),
            b.parallel(
                "z y x",
                n("cube"),
                b.when(b.compare(y, "==", 4), [b.jump("continue")]),
                b.store("cube", [z, y, x], b.element("m", x, y) + z * 100),
            ),
        ),
        "--out",
        f"cube={tmp_path}/cube.npy",
    )
    expected = np.arange(15).reshape(3, 5).T + np.array([0, 100]).reshape(2, 1, 1)
    expected[:, 4] = 0
    assert np.array_equal(np.load(tmp_path / "cube.npy"), expected)


def test_a_kernel_gets_its_arguments_and_signed_indices():
    queries = [
        "get_global_size",
        "get_local_id",
        "get_local_size",
        "get_group_id",
        "get_num_groups",
    ]
    kernel = b.kernel(
        "probe",
        [
            b.takes("out", "float", 2),
            b.takes("p", "float"),
            b.takes("q", "float"),
            b.takes("tiny", "uchar"),
        ],
        b.declare("i", b.work_item()),
        b.when(b.compare(n("i"), ">=", b.size("out", "rows")), [Block("kernel_return")]),
        *[b.store("out", [n("i"), k], b.work_item(query)) for k, query in enumerate(queries)],
        b.store(
            "out",
            [n("i"), 5],
            b.choice(b.compare(b.work_item() - 1, "<", 0), n("p") + n("q"), n("tiny")),
        ),
    )
    rows = lines_of(
        b.array("out", "float", b.shape(5, 6)),
        b.launch("probe", 5, n("out"), 3.14, 2.71, 200, group=3, fit="AT_LEAST"),
        b.show(n("out")),
        kernel,
    )
    expected = [[6, i % 3, 3, i // 3, 2, 200 if i else 5.85] for i in range(5)]
    np.testing.assert_allclose(np.loadtxt(rows), expected, rtol=1e-6)


@pytest.mark.parametrize("element, tolerance", [("float", 1e-5), ("double", 1e-13)])
def test_every_maths_function_on_both_sides(element, tolerance, tmp_path):
    reference = {
        "abs": abs,
        "min": min,
        "max": max,
        "round": round,
        "cbrt": np.cbrt,
        "exp2": np.exp2,
        "rsqrt": lambda x: x**-0.5,
        "clamp": np.clip,
        "fma": lambda x, y, z: x * y + z,
    }
    arguments = {"x": 0.75, "y": -1.5, "z": 0.25}
    arity = {"of one number": 1, "of two numbers": 2, "of three numbers": 3}
    functions = [
        function
        for category in json.loads(blockcl("blocks", "--json").stdout)["categories"]
        for function in category.get("functions", [])
        if function.get("group") in arity
    ]
    assert len(functions) > 10

    def fill(array):
        return [
            b.store(array, [i], b.call(f["name"], *map(n, list(arguments)[: arity[f["group"]]])))
            for i, f in enumerate(functions)
        ]

    xml = b.project(
        *[b.parameter(text, value, element) for text, value in arguments.items()],
        b.array("host", element, len(functions)),
        b.array("device", element, len(functions)),
        *fill("host"),
        b.parallel("i", 1, *fill("device")),
        b.show(n("host")),
        b.show(n("device")),
    )
    expected = [
        (reference.get(f["name"]) or getattr(math, f["name"]))(
            *list(arguments.values())[: arity[f["group"]]]
        )
        for f in functions
    ]
    np.testing.assert_allclose(
        np.loadtxt(output_of(xml).splitlines()), [expected] * 2, rtol=tolerance
    )
    generate(xml, tmp_path)
    compile_kernel_strictly(tmp_path)


def test_random_numbers_are_even_patternless_and_equal_on_both_sides(tmp_path):
    size = 1000000
    arrays = ["host", "device", "wide"]
    output_of(
        b.project(
            b.array("host", "float", size, b.formula("i", b.random("float", 9, n("i"), -1, 2.5))),
            b.array("device", "float", size, b.random_fill(-1, 2.5, 9)),
            b.array(
                "wide",
                "int",
                100,
                b.formula("i", b.random("int", 9, n("i"), -(2**31), 2**31 - 1)),
            ),
        ),
        *[f"--out={name}={tmp_path}/{name}.npy" for name in arrays],
    )
    host, device, wide = (np.load(tmp_path / f"{name}.npy") for name in arrays)
    assert np.array_equal(host, device)
    assert np.array_equal(wide, random_ints(9, 100, -(2**31), 2**31 - 1))
    for lag in (1, 2, 1024):
        cells, _, _ = np.histogram2d(host[:-lag], host[lag:], 10, [[-1, 2.5]] * 2)
        assert np.abs(cells - size / 100).max() < 500  # five standard deviations
