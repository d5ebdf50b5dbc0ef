"""Files of any shape into flat lists, and files of records, against NumPy."""

import io

import numpy as np
import pytest
from numpy.lib import recfunctions

from support import blocks as b
from support import host as h
from support import values as v
from support.blocks import name as n
from support.data_files import npy
from support.exported import RECORDS
from support.layouts import LAYOUTS, laid_out
from support.png import GREY, RGB, png
from support.product import output_of

MASS = "масса тела"
TAG = [("on", "?"), ("shape", "i8")]
BODY = [("kind", "i1"), ("at", "f4", 3), (MASS, "f8"), ("tags", TAG, 2), ("hits", "u2", (2, 2))]
COLUMNS = [
    *["kind", "at.s0", "at.s1", "at.s2", MASS],
    *[f"tags[{i}].{field}" for i in range(2) for field in ("on", "shape")],
    *[f"hits[{i}][{j}]" for i in range(2) for j in range(2)],
]


def random_bodies(count):
    random = np.random.default_rng(4)
    bodies = np.frombuffer(random.bytes(count * np.dtype(BODY).itemsize), BODY).copy()
    bodies["at"] = random.normal(size=(count, 3))
    bodies[MASS] = random.normal(size=count)
    bodies["tags"]["on"] = random.integers(0, 2, (count, 2))
    return bodies


BODIES = random_bodies(5)
# With a field for each number, as the product writes them.
SAVED = BODIES.view(
    list(zip(COLUMNS, ["i1", *["f4"] * 3, "f8", *["?", "i8"] * 2, *["u2"] * 4], strict=True))
)
TAGS = BODIES["tags"].copy()


def assert_same(found, expected):
    assert (found.dtype, found.shape) == (expected.dtype, expected.shape)
    assert found.tobytes() == expected.tobytes()


def text(rows, header=""):
    return header + "".join(",".join(map(str, row)) + "\n" for row in rows)


def converted(array, dtype):
    result = np.zeros(array.shape, dtype)
    recfunctions.assign_fields_by_name(result, array)
    return result


def with_field(name, *description):
    return [(name, *description) if field[0] == name else field for field in BODY]


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("shape", [(), (6,), (4, 6), (2, 1, 4, 3), (3, 0, 3)], ids=str)
def test_a_flat_list_takes_any_shape_row_by_row(read, shape, order):
    values = np.random.default_rng(5).random(shape, np.float32).copy(order)
    assert_same(read("flat", "in.npy", npy(values)), values.ravel())
    if shape:
        assert_same(read("flat_points", "in.npy", npy(values)), values.reshape(-1, 3))


def test_a_flat_list_takes_tables_and_pictures(read):
    values = np.arange(12).reshape(2, 6)
    assert read("flat", "in.csv", text(values)).tolist() == list(range(12))
    assert read("flat_points", "in.csv", text(values)).tolist() == values.reshape(4, 3).tolist()
    for array, colour, pixels in ("flat", GREY, values), (
        "flat_points",
        RGB,
        values.reshape(2, 2, 3),
    ):
        found = read(array, "in.png", png(pixels, colour, 8))
        np.testing.assert_allclose(found.ravel(), values.ravel() / 255, rtol=1e-6)


def test_two_columns_that_may_be_one_are_noted(read):
    assert "counts as two numbers" in read.run("flat", "in.csv", "1,5\n2,5\n").stderr
    assert read.run("flat", "in.csv", "1.0,5\n2,5\n").stderr == ""


@pytest.mark.parametrize("array", ["points", "flat_points"])
@pytest.mark.parametrize("shape", [(1, 6), (6, 1), (2, 3)], ids=str)
def test_a_list_of_vectors_is_a_line_or_has_one_in_each_row(read, array, shape):
    values = np.arange(6).reshape(shape)
    for file, contents in ("in.csv", text(values)), ("in.npy", npy(values)):
        assert read(array, file, contents).tolist() == [[0, 1, 2], [3, 4, 5]]


def with_lanes(*lanes):
    """Its vector is a structure, whose fields are (name, lane)."""
    bodies = np.zeros(len(BODIES), with_field("at", [(name, "f4") for name, _ in lanes]))
    for field in set(BODIES.dtype.names) - {"at"}:
        bodies[field] = BODIES[field]
    for field, (_, lane) in zip(bodies["at"].dtype.names, lanes):
        bodies["at"][field] = BODIES["at"][:, lane]
    return bodies


SAME_BODIES = {
    "nested": BODIES,
    "aligned": converted(BODIES, np.dtype(BODY, align=True)),
    "big-endian": BODIES.astype(BODIES.dtype.newbyteorder(">")),
    "wider types": converted(BODIES, with_field("at", "f8", 3)),
    "fields in reverse": converted(BODIES, BODY[::-1]),
    "numbers in reverse": converted(SAVED, SAVED.dtype.descr[::-1]),
    "default names": SAVED.view([("", kind) for _, kind in SAVED.dtype.descr]),
    "lanes by letter": with_lanes(("z", 2), ("x", 0), ("y", 1)),
    "lanes as in PyOpenCL": with_lanes(
        (("x", "s0"), 0), (("y", "s1"), 1), (("z", "s2"), 2), ("padding0", 0)
    ),
}


@pytest.mark.parametrize("form", SAME_BODIES)
def test_structured_files_go_by_name(read, form):
    assert_same(read("bodies", "in.npy", npy(SAME_BODIES[form], version=(3, 0))), SAVED)


@pytest.mark.parametrize("header", ["", text([COLUMNS])], ids=["bare", "named"])
def test_text_has_a_column_for_each_number(read, header):
    assert_same(read("bodies", "in.csv", text(SAVED.tolist(), header)), SAVED)


@pytest.mark.parametrize("margin", [(), ("", "")], ids=["tight", "margin"])
def test_a_header_that_names_every_field_gives_their_order(read, margin):
    names = [str(name) for name in np.random.default_rng(6).permutation(COLUMNS)]
    units = ["kg"] * len(names)
    rows = [
        [name.title() if name != MASS else name for name in names],
        units,
        *SAVED[names].tolist(),
    ]
    assert_same(read("bodies", "in.csv", text((*margin, *row) for row in rows)), SAVED)


@pytest.mark.parametrize("order", "CF")
def test_a_matrix_of_records(read, order):
    small = converted(TAGS, [("on", "?"), ("shape", "i1")])
    plain = recfunctions.structured_to_unstructured(small, float)
    for given, expected in (TAGS, TAGS), (plain, small.astype(TAG)):
        file = npy(given.copy(order))
        assert_same(read("board", "in.npy", file), expected)
        assert_same(read("flat_tags", "in.npy", file), expected.ravel())


@pytest.mark.parametrize("ending", ["npy", "csv", "tsv"])
@pytest.mark.parametrize(
    "array, values",
    [("bodies", SAVED), ("bodies", SAVED[:1]), ("bodies", SAVED[:0]), ("board", TAGS)],
    ids=["list", "one", "none", "matrix"],
)
def test_what_is_saved_reads_back(read, array, values, ending):
    file = read.saved(array, "in.npy", npy(values, version=(3, 0)), f"out.{ending}")
    assert_same(read(array, f"in.{ending}", file), values)


def zeros(dtype, shape=2):
    return npy(np.zeros(shape, dtype), version=(3, 0))


def npy_that_describes(fields):
    file = io.BytesIO()
    header = {"descr": fields, "fortran_order": False, "shape": (1,)}
    np.lib.format.write_array_header_1_0(file, header)
    return file.getvalue()


BAD_FILES = [
    ("points", "in.csv", "1\n2\n3\n4\n", "whole vectors of 3"),
    ("points", "in.csv", "1,2,3,4,5,6\n" * 2, "rows do not hold whole vectors"),
    ("flat_points", "in.npy", zeros("f4", (3, 4)), "do not hold whole vectors of 3 numbers"),
    ("flat", "in.npy", npy(TAGS), "not plain numbers"),
    ("flat_tags", "in.png", png(np.array([[0, 1]]), GREY, 8), "a picture goes into a matrix"),
    ("flat_tags", "in.csv", "1,2,3\n", "line 1 has 3 value(s), but the record has 2 number(s)"),
    ("flat_tags", "in.csv", "1,7\n2,7\n", 'line 2, value 1 ("2") is neither 0 nor 1'),
    ("flat_tags", "in.csv", "Shape,lit\n1,0\n", 'is called "Shape", but the record has "on"'),
    ("flat_tags", "in.npy", zeros("f4", (2, 3)), "the record, which has 2 number(s)"),
    ("flat_tags", "in.npy", zeros(TAG + [("more", "f4")]), '"more", which the record lacks'),
    ("flat_tags", "in.npy", zeros(TAG[:1]), '0 number(s) for the field "shape"'),
    ("flat_tags", "in.npy", zeros([("on", "?"), ("shape", "U2")]), "are not plain numbers"),
    ("flat_tags", "in.npy", npy(TAGS)[:-1], "cut off"),
    ("flat_tags", "in.npy", npy_that_describes([("on", "<f4", (2**40,))]), "too large"),
    ("flat_tags", "in.npy", npy_that_describes([("on",)]), "fields in its header are damaged"),
    (
        *("flat_tags", "in.npy", npy(np.array([(1, 2), (0, 2.5)], [("on", "?"), ("shape", "f4")]))),
        "element 1.shape (2.5) is not a whole number",
    ),
    ("bodies", "in.npy", zeros(with_field("at", "f4", 4)), '"at", but the record has 3'),
    ("bodies", "in.npy", zeros(SAVED.dtype.descr[:-1] + [("hits[2][0]", "u2")]), "hits[2][0]"),
    ("bodies", "in.npy", zeros(BODY, (2, 3)), "2 dimension(s), but the array has 1"),
    ("board", "in.npy", zeros(TAG), "1 dimension(s), but the array has 2"),
]


@pytest.mark.parametrize("case", BAD_FILES, ids=lambda case: case[3])
def test_a_bad_file_is_refused_with_place_and_cause(read, case):
    read.assert_refused(*case)


def test_kernels_get_a_files_records_in_every_layout(tmp_path):
    def body(array):
        return b.element(array, n("i"))

    def weigh(array):
        mass = v.field(body(array), MASS)
        return v.put(mass, "=", v.lanes(v.field(body(array), "at"), "z") + mass * 2)

    arrays = [*LAYOUTS, "nearby"]
    (tmp_path / "in.npy").write_bytes(npy(BODIES, version=(3, 0)))
    (tmp_path / "p.xml").write_text(
        b.project(
            *RECORDS,
            laid_out("aos", "aos", "Body", 1, role="flat_input"),
            laid_out("soa", "soa", "Body", 1, role="flat_input"),
            laid_out("soa16", "soa16", "Body", 1, role="input"),
            laid_out("soa", "nearby", "Body", len(BODIES), h.from_file("in.npy")),
            b.parallel("i", len(BODIES), *map(weigh, arrays)),
        )
    )
    flags = [f"--in={array}={tmp_path}/in.npy" for array in LAYOUTS]
    flags += [f"--out={array}={tmp_path}/{array}.npy" for array in arrays]
    output_of(tmp_path / "p.xml", *flags)
    expected = SAVED.copy()
    expected[MASS] = BODIES["at"][:, 2] + BODIES[MASS] * 2
    for array in arrays:
        assert_same(np.load(tmp_path / f"{array}.npy"), expected)
