"""Functions on either side, and switch."""

from support import blocks as b
from support.blocks import name as n
from support.product import compile_kernel_strictly, generate, output_of


def strictly_checked_lines(folder, *blocks):
    xml = b.project(*blocks)
    if "__kernel" in generate(xml, folder)[1]:
        compile_kernel_strictly(folder)
    return output_of(xml).splitlines()


def total_function():
    add = b.change("sum", b.element("m", n("row"), n("col")))
    return b.function(
        "total",
        "int",
        [b.takes("m", "int", 2)],
        b.declare("sum", 0),
        b.count("row", 0, b.size("m", "rows"), b.count("col", 0, b.size("m", "columns"), add)),
        b.returns(n("sum")),
    )


def test_one_function_serves_both_sides_and_every_memory(tmp_path):
    assert strictly_checked_lines(
        tmp_path,
        b.constant("TWO", 2),
        b.array("m", "int", b.shape(2, 3), b.numbers("1 2 3 4 5 6")),
        b.array("out", "int", 4),
        b.store("out", [0], b.invoke("twice the total", n("m"))),
        b.launch("k", 1, n("m"), n("out")),
        b.show(n("out")),
        b.kernel(
            "k",
            [b.takes("m", "int", 2), b.takes("out", "int", 1)],
            b.local_array("tile", "int", b.shape(1, 2)),
            b.do("fill", n("tile"), 7),
            b.array("mine", "int", b.shape(3, 1)),
            b.do("fill", n("mine"), 1),
            b.declare("total", 0),
            *[
                b.store("out", [i + 1], b.invoke("twice the total", n(array)) + n("total"))
                for i, array in enumerate(["m", "tile", "mine"])
            ],
        ),
        b.function(
            "twice the total",
            "int",
            [b.takes("m", "int", 2)],
            b.returns(b.invoke("total", n("m")) * n("TWO")),
        ),
        total_function(),
        b.function(
            "fill",
            "void",
            [b.takes("m", "int", 2), b.takes("value", "int")],
            b.count(
                "i",
                0,
                b.size("m"),
                b.store(
                    "m",
                    [n("i") // b.size("m", "columns"), n("i") % b.size("m", "columns")],
                    n("value"),
                ),
            ),
        ),
    ) == ["42 42 28 6"]


def test_a_write_inside_a_function_reaches_the_host(tmp_path):
    assert strictly_checked_lines(
        tmp_path,
        b.array("a", "float", 3, b.numbers("1 2 3")),
        b.show(n("a")),
        b.do("on the device", n("a"), True),
        b.do("on the device", n("a"), False),
        b.show(n("a")),
        b.function(
            "on the device",
            "void",
            [b.takes("a", "float", 1), b.takes("on", "bool")],
            b.parallel("i", n("a"), b.do("halve", n("a"), n("i"), n("on"))),
        ),
        b.function(
            "halve",
            "void",
            [b.takes("a", "float", 1), b.takes("i", "int"), b.takes("on", "bool")],
            b.when(b.negation(n("on")), [b.Block("function_leave")]),
            b.store("a", [n("i")], b.element("a", n("i")) / 2),
        ),
    ) == ["1 2 3", "0.5 1 1.5"]


def test_the_host_can_recurse_and_use_the_c_librarys_names(tmp_path):
    def parity(name, other, at_zero):
        return b.function(
            name,
            "bool",
            [b.takes("n", "int")],
            b.when(
                b.compare(n("n"), "==", 0),
                [b.returns(at_zero)],
                [b.returns(b.invoke(other, n("n") - 1))],
            ),
        )

    assert strictly_checked_lines(
        tmp_path,
        b.declare("remove", 7),
        b.printf("%d", b.invoke("remove", n("remove"))),
        b.show(b.invoke("main", 7)),
        parity("remove", "main", True),
        parity("main", "remove", False),
    ) == ["0", "true"]


def test_switch_on_both_sides(tmp_path):
    def fill(array):
        return b.store(array, [n("i")], b.invoke("score", n("i")))

    assert (
        strictly_checked_lines(
            tmp_path,
            b.constant("FOUR", 4),
            b.array("host", "int", 6),
            b.array("device", "int", 6),
            b.count("i", 0, 6, fill("host")),
            b.parallel("i", 6, fill("device")),
            b.show(n("host")),
            b.show(n("device")),
            b.function(
                "score",
                "int",
                [b.takes("i", "uchar")],
                b.declare("sum", 0),
                b.switch(
                    n("i"),
                    b.case(0, end="FALL_THROUGH"),
                    b.case(1, b.declare("x", 1), b.change("sum", n("x")), end="FALL_THROUGH"),
                    b.case(2, b.declare("x", 10), b.change("sum", n("x"))),
                    b.case(None, b.returns(-1)),
                    b.case(n("FOUR"), b.change("sum", 100), end="FALL_THROUGH"),
                ),
                b.returns(n("sum")),
            ),
        )
        == ["11 11 10 -1 100 -1"] * 2
    )
