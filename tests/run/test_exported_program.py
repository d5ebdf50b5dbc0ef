"""What `generate` writes, built with make and run without blockcl: its flags and data files."""

import io
import shutil

import numpy as np
import pytest

from support import blocks as b
from support.product import example, execute, generate

ARRAYS = {
    "list": ("float", 1),
    "matrix": ("double", b.shape(1, 1)),
    "ints": ("int", 1),
    "huge": ("ulong", 1),
    "cube": ("int", b.shape(1, 1, 1)),
}
MATRIX = [[1.5, -2.0, 3.0], [4.0, 5.25, 600.0]]


def make(folder):
    done = execute(["make", "-j2", "-C", folder, "CXXFLAGS=-O0 -Wall -Wextra -Wno-psabi -Werror"])
    assert (done.returncode, done.stderr) == (0, "")


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    folder = tmp_path_factory.mktemp("export")
    arrays = [b.array(name, kind, size, role="input") for name, (kind, size) in ARRAYS.items()]
    generate(
        b.project(
            b.parameter("n", 1, "uchar"),
            b.parameter("on", False),
            *arrays,
            b.show(b.join(b.name("n"), " ", b.name("on"))),
        ),
        folder,
    )
    make(folder)
    return folder / "program"


def pass_through(program, array, file, contents, saved_as="out.npy"):
    (program.parent / file).write_bytes(
        contents.encode() if isinstance(contents, str) else contents
    )
    return execute(
        [program, "--in", f"{array}={file}", "--out", f"{array}={saved_as}"], cwd=program.parent
    )


def read_back(program, array, file, contents):
    done = pass_through(program, array, file, contents)
    assert done.returncode == 0, done.stderr
    return np.load(program.parent / "out.npy").tolist()


def npy(array, **options):
    file = io.BytesIO()
    np.lib.format.write_array(file, np.asanyarray(array), **options)
    return file.getvalue()


def test_an_example_builds_with_make_and_runs_from_anywhere(program, tmp_path):
    # Over the earlier export, so that make has only the host to compile.
    shutil.copytree(program.parent, tmp_path / "written")
    generate(example("vector_add"), tmp_path / "written", "--set", "n=2")
    make(tmp_path / "written")
    shutil.move(tmp_path / "written", tmp_path / "moved elsewhere")
    program = tmp_path / "moved elsewhere" / "program"
    assert execute([program], cwd="/").stdout.count("\n") == 2
    assert (
        execute([program, "--device=cpu", "--set", "n=1009"])
        .stdout.splitlines()[-1]
        .startswith("result[1008]:2020.00")
    )

    (program.parent / "kernel.cl").write_text("__kernel void vector_add(__ global float *a) {}")
    failed = execute([program])
    assert (failed.returncode, failed.stdout) == (1, "")
    assert "Build log of kernel.cl" in failed.stderr and "'__'" in failed.stderr


CSV_FORMS = {
    "commas": "1.5,-2,3\n4,5.25,600\n",
    "spaces": "  1.5  -2 3 \n4 5.25 6e2",
    "tabs": "1.5\t-2\t3\n4\t5.25\t600\n",
    "semicolons and decimal commas": "1,5;-2;3\r\n4;5,25;600\r\n",
    "quoted decimal commas": '"1,5","-2","3"\n"4","5,25","600"\n',
    "title, header and empty rows": "Results 2024\n\nx,y,z\n1.5,-2,3\n,,\n4,5.25,600,\n\n",
    "byte-order mark and minus sign": "\ufeff1.5,\u22122,3\r4,5.25,600\r",
    "UTF-16": "1.5\t-2\t3\r\n4\t5.25\t600\r\n".encode("utf-16"),
}


@pytest.mark.parametrize("form", CSV_FORMS)
def test_text_tables(program, form):
    assert read_back(program, "matrix", "in.csv", CSV_FORMS[form]) == MATRIX


@pytest.mark.parametrize("text, values", [("1,2,3", [1, 2, 3]), ("1\n2\n3\n", [1, 2, 3]), ("", [])])
def test_a_list_is_a_row_or_a_column(program, text, values):
    assert read_back(program, "list", "in.txt", text) == values


@pytest.mark.parametrize("dtype", ["<f2", ">f4", "<f8", "i1", ">i2", "<u4", ">i8", "?"])
@pytest.mark.parametrize("order", "CF")
def test_npy_of_any_plain_type_and_order(program, dtype, order):
    values = np.arange(24).reshape(2, 3, 4).astype(dtype, order)
    assert (
        read_back(program, "cube", "in.npy", npy(values, version=(2, 0)))
        == values.astype(int).tolist()
    )


@pytest.mark.parametrize(
    "array, dtype", [("list", np.float32), ("matrix", np.float64), ("huge", np.uint64)]
)
def test_csv_has_digits_enough_to_read_back_exactly(program, array, dtype):
    values = np.frombuffer(np.random.default_rng(3).bytes(8000), dtype)
    values = np.append(
        values[np.isfinite(values)], dtype([-0.0, np.inf] if dtype != np.uint64 else [])
    )
    values = values.reshape(-1, 1) if array == "matrix" else values
    assert pass_through(program, array, "in.npy", npy(values), "out.csv").returncode == 0
    text = (program.parent / "out.csv").read_text()
    assert np.array([dtype(word) for word in text.split()]).tobytes() == values.tobytes()
    assert np.array(read_back(program, array, "in.csv", text), dtype).tobytes() == values.tobytes()


BAD_FILES = [
    ("matrix", "in.csv", "1,2\n3,oops\n", 'line 2, value 2 ("oops") is not a number'),
    ("matrix", "in.csv", "1,2\n3\n", "line 2 has 1 value(s), but line 1 has 2"),
    ("matrix", "in.csv", "1,,2\n", "is empty"),
    ("matrix", "in.csv", '"1,234",5\n', "may separate thousands"),
    ("matrix", "in.csv", "1.234;2,5\n", "may separate thousands"),
    ("matrix", "in.csv", "just words\n", "no numbers"),
    ("list", "in.csv", "1O\n2\n", '("1O") is not a number'),
    ("list", "in.csv", "1,5\n2,5\n", "decimal commas"),
    ("list", "in.csv", "N/A\n2\n", '("N/A") is not a number'),
    ("list", "in.csv", "#DIV/0!\n2\n", '("#DIV/0!") is not a number'),
    ("list", "in.csv", "about 1.5\n2\n", '("about") is not a number'),
    ("list", "in.csv", "１\n2\n", '("１") is not a number'),
    ("list", "in.csv", '1\n""\n2\n', "line 2 is empty"),
    ("list", "in.csv", "1e39\n", "does not fit in the type float"),
    ("ints", "in.csv", "2.5\n", "not a whole number"),
    ("ints", "in.csv", "2147483648\n", "does not fit in the type int"),
    ("ints", "in.npy", npy([1.0, float("nan")]), "element 1 (NaN)"),
    ("list", "in.npy", npy([1j]), "not plain numbers"),
    ("list", "in.npy", npy([1.0, 2.0])[:-1], "cut off"),
    ("list", "in.npy", npy([1.0])[:20], "cut off"),
    ("list", "in.npy", "1,2,3,4,5,6,7,8", "not a NumPy"),
    ("matrix", "in.npy", npy([1.0]), "1 dimension(s), but the array has 2"),
]


@pytest.mark.parametrize(
    "array, file, contents, words", BAD_FILES, ids=[case[3] for case in BAD_FILES]
)
def test_a_bad_file_is_refused_with_place_and_cause(program, array, file, contents, words):
    done = pass_through(program, array, file, contents)
    assert done.returncode == 1
    assert f'Cannot read "{array}" from {file}' in done.stderr and words in done.stderr


def test_a_gap_in_a_column_is_noted(program):
    assert (
        "line 2 of in.csv has no value"
        in pass_through(program, "list", "in.csv", "1\n\n3\n").stderr
    )


def test_parameters(program):
    assert (
        execute([program, "--set", "n=7", "--set=n=0xFF", "--set", "on=true"]).stdout
        == "255 true\n"
    )
    assert "n, on" in execute([program, "--help"]).stdout


@pytest.mark.parametrize(
    "flags, status, words",
    [
        ("--set m=1", 2, "The names are: n, on."),
        ("--set n=256", 2, "does not fit in the type uchar"),
        ("--set n=two", 2, "is not a number"),
        ("--set", 2, "needs a value"),
        ("--in n=x.csv", 2, 'no input array called "n"'),
        ("--out list=x.xlsx", 2, "format is unknown"),
        ("--frobnicate", 2, "Unknown flag"),
        ("--in list=absent.csv", 1, "No such file"),
        ("--out list=absent/x.csv", 1, "Cannot save"),
        ("--device no-such-device", 3, "Choose one of: 0 ("),
    ],
)
def test_wrong_flags(program, flags, status, words):
    done = execute([program, *flags.split()], cwd=program.parent)
    assert (done.returncode, done.stdout) == (status, "") and words in done.stderr
