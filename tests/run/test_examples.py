import xml.etree.ElementTree as ElementTree

import numpy as np
import pytest

from support.product import (
    EXAMPLES,
    blockcl,
    diagnostics_of,
    example,
    generate,
    output_of,
    reply_of,
)
from support.reference import random_ints, splitmix64

pytestmark = pytest.mark.any_device

LINE = "result[%d]:%5.2f   =   ope1[%d]:%5.2f   +   ope2[%d]:%5.2f\n"


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_examples_have_no_diagnostics(path):
    assert diagnostics_of(path) == []


def test_vector_add_prints_only_its_four_lines():
    done = blockcl("run", example("vector_add"))
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout == (
        "result[0]: 4.00   =   ope1[0]: 0.00   +   ope2[0]: 4.00\n"
        "result[1]: 6.00   =   ope1[1]: 1.00   +   ope2[1]: 5.00\n"
        "result[2]: 8.00   =   ope1[2]: 2.00   +   ope2[2]: 6.00\n"
        "result[3]:10.00   =   ope1[3]: 3.00   +   ope2[3]: 7.00\n"
    )


@pytest.mark.parametrize("n", [0, 1, 257, 1009])
def test_vector_add_at_any_size(n):
    expected = "".join(LINE % (i, 2 * i + 4, i, i, i, i + 4) for i in range(n))
    assert output_of(example("vector_add"), "--set", f"n={n}") == expected


def test_vector_add_has_a_short_host(tmp_path):
    assert len(generate(example("vector_add"), tmp_path)[0].splitlines()) <= 40


def test_vector_add_from_and_to_files(tmp_path):
    first, second = np.random.default_rng(1).standard_normal((2, 1009), dtype=np.float32)
    np.save(tmp_path / "first.npy", first)
    np.savetxt(tmp_path / "second.csv", second)
    output_of(
        example("vector_add"),
        "--set",
        "n=3",
        "--in",
        f"ope1={tmp_path}/first.npy",
        "--in",
        f"ope2={tmp_path}/second.csv",
        "--out",
        f"result={tmp_path}/sum.npy",
        "--out",
        f"result={tmp_path}/sum.csv",
    )
    assert np.load(tmp_path / "sum.npy").dtype == np.float32
    assert np.array_equal(np.load(tmp_path / "sum.npy"), first + second)
    assert np.array_equal(np.loadtxt(tmp_path / "sum.csv", np.float32), first + second)


def test_matrix_sum_has_at_most_ten_statements():
    root = ElementTree.parse(example("matrix_sum")).getroot()
    holders = [root, *root.iterfind(".//{*}next"), *root.iterfind(".//{*}statement")]
    assert sum(len(holder.findall("{*}block")) for holder in holders) == 10


def test_the_reference_generator_gives_its_published_values():
    assert [splitmix64(0), splitmix64(1)] == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4]


@pytest.mark.parametrize("rows, cols, seed", [(3, 4, 1), (1, 1, -5), (37, 301, 7), (300, 1, 2)])
def test_matrix_sum_prints_three_right_matrices(rows, cols, seed):
    flags = [f"--set=rows={rows}", f"--set=cols={cols}", f"--set=seed={seed}"]
    lines = output_of(example("matrix_sum"), *flags).splitlines()
    a, b = (random_ints(each, rows * cols, 0, 99).reshape(rows, cols) for each in (seed, seed + 1))
    assert lines[:: rows + 1] == ["a =", "b =", "c ="]
    del lines[:: rows + 1]
    assert np.array_equal(np.loadtxt(lines, int, ndmin=2), np.vstack([a, b, a + b]))


def test_matrix_sum_from_and_to_files(tmp_path):
    a, b = np.random.default_rng(2).integers(-(2**30), 2**30, (2, 19, 263))
    np.savetxt(tmp_path / "a.csv", a, "%d", ",")
    np.save(tmp_path / "b.npy", b)
    output_of(
        example("matrix_sum"),
        "--in",
        f"a={tmp_path}/a.csv",
        "--in",
        f"b={tmp_path}/b.npy",
        "--out",
        f"c={tmp_path}/c.npy",
        "--out",
        f"c={tmp_path}/c.csv",
    )
    assert np.array_equal(np.load(tmp_path / "c.npy"), a + b)
    assert np.array_equal(np.loadtxt(tmp_path / "c.csv", int, delimiter=","), a + b)


def test_launches_name_their_kernel_and_block():
    launches = reply_of("run", example("matrix_sum"))["launches"]
    types = {
        node.get("id"): node.get("type")
        for node in ElementTree.parse(example("matrix_sum")).iterfind(".//{*}block")
    }
    assert [(item["kernel"], types[item["block"]]) for item in launches] == [
        ("fill_random_int", "fill_random"),
        ("fill_random_int", "fill_random"),
        ("compute_c", "parallel_for_2d"),
    ]
    assert all(item["ms"] >= 0 for item in launches)


def test_inputs_of_different_sizes_are_refused(tmp_path):
    (tmp_path / "short.csv").write_text("1\n2\n3\n")
    reply = reply_of("run", example("vector_add"), "--in", f"ope2={tmp_path}/short.csv")
    assert (reply["status"], reply["stdout"]) == (1, "")
    assert (
        'size is 3, but it must be the same as that of "ope1", which is 4'
        in reply["diagnostics"][0]["message"]
    )
