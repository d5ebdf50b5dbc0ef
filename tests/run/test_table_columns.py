"""Tables with an index or labels, as pandas and R write them, and --columns."""

import numpy as np
import pytest

MATRIX = [[1.5, -2], [4, 5.25], [7, 8]]
ROWS = ["1.5,-2", "4,5.25", "7,8"]


def table(header, names, separator=","):
    rows = [f"{name}{separator}{row.replace(',', separator)}" for name, row in zip(names, ROWS)]
    return "".join(f"{line}\n" for line in [header, *rows] if line is not None)


QUOTED = ['"1"', '"2"', '"3"']
INDEXED = {
    "pandas": table(",x,y", "012"),
    "pandas, with tabs": table("\tx\ty", "012", "\t"),
    "pandas, with spaces": table(" x y", "012", " "),
    "pandas, without names": table(",0,1", "012"),
    "pandas, filtered and shuffled": table(",x,y", "905"),
    "pandas, by date": table(",x,y", ["2024-01-05", "2024-01-06", "2024-01-07"]),
    "pandas, by label and year": table(",2023,2024", ["St. Louis", '"Kansas City, MO"', "a;b"]),
    "pandas, by two levels": table(",,x,y", ["a,1", "a,2", "b,1"]),
    "pandas, written twice": table(",Unnamed: 0,x,y", ["0,0", "1,1", "2,2"]),
    "write.csv": table('"","x","y"', QUOTED),
    "write.csv of names": table('"","x","y"', ['"Mazda RX4"', '"Datsun 710"', '"Valiant"']),
    "write.csv2": table('"";"x";"y"', QUOTED, ";").replace(".", ","),
    "write.table": table('"x" "y"', QUOTED, " "),
    "write.table, filtered": table('"x" "y"', ['"4"', '"9"', '"11"'], " "),
    "write.table, unquoted": table("x y", "123", " "),
    "write.table, with commas": table("x,y", "123"),
    "write.table of names": table("x\ty", ["Mazda RX4", "Datsun 710", "Valiant"], "\t"),
}


@pytest.mark.parametrize("form", INDEXED)
def test_an_index_is_passed_over(read, form):
    assert read("matrix", "in.csv", INDEXED[form]).tolist() == MATRIX
    assert "column 1 of in.csv has no name" in read.run("matrix", "in.csv", INDEXED[form]).stderr


@pytest.mark.parametrize("text", [",0\n0,1.5\n1,2\n", ",x\n0,1.5\n1,2\n", '"x"\n"1" 1.5\n"2" 2\n'])
def test_one_indexed_column_is_a_list(read, text):
    assert read("list", "in.csv", text).tolist() == [1.5, 2]


def test_records_go_by_name_after_an_index(read):
    assert read("flat_tags", "in.csv", ",shape,on\n0,7,1\n1,9,0\n").tolist() == [(1, 7), (0, 9)]


@pytest.mark.parametrize(
    "text, expected",
    [
        ("Readings\n1,20\n2,21\n", [[1, 20], [2, 21]]),
        ("Magic square\n2 7 6\n9 5 1\n", [[2, 7, 6], [9, 5, 1]]),
        ("Results, final\n5,7,6\n9,5,1\n", [[5, 7, 6], [9, 5, 1]]),
        ("id,x\n0,20\n1,21\n", [[0, 20], [1, 21]]),
    ],
)
def test_a_title_or_a_name_costs_no_column(read, text, expected):
    assert read("matrix", "in.csv", text).tolist() == expected


PEOPLE = 'name,x,note,y\n"Doe, J.",1.5,,-2\n5" disk,4,a;b,5.25\n007,7,"say ""1,5""",8\n'
PICKED = {
    "by heading": (PEOPLE, "x,y"),
    "by number": (PEOPLE, "2,4"),
    "in another case, and spaced": (PEOPLE, "X, #4"),
    "in another order": ("y,x\n-2,1.5\n5.25,4\n8,7\n", "x,y"),
    "without a header": (table(None, ["al", "bo", "cy"]), "2,3"),
    "between spaces": (table("who x y", ["al", "bo", "cy"], " "), "x,y"),
    "under a title, over units": ("2024 results\n" + table("who,x,y\n,m,s", "abc"), "x,y"),
    "decimal commas": (table("wer;x;y", "abc", ";").replace(".", ",").replace("a", "a.b"), "x,y"),
    "headings that are numbers": (table("who,2023,2024", "abc"), "2023,2024"),
    "a heading before a number": (table(",0,1", "012"), "0,1"),
    "a comma in a heading": (table('who,"x, m",y', "abc"), '"x, m",y'),
    "line breaks in cells": (table('"who\nit is",x,y', ['"a\n1,2"', "b", '"c""\n\n"']), "x,y"),
    "a label that is no sum": (table("kind,x,y", ["total", "part", "total"]), "x,y"),
    "NumPy's header": (table("# t,x,y", "123"), "x,y"),
    "gaps in the last column": ("x,y,note\n1.5,-2,\n4,5.25,late\n7,8,\n", "x,y"),
}


@pytest.mark.parametrize("form", PICKED)
def test_columns_are_picked(read, form):
    text, columns = PICKED[form]
    assert read.given(f"--columns=matrix={columns}")("matrix", "in.csv", text).tolist() == MATRIX


def test_picked_columns_fill_lists_vectors_and_records(read):
    def picked(array, columns, text=PEOPLE):
        return read.given("--columns", f"{array}={columns}")(array, "in.csv", text).tolist()

    assert picked("list", "y") == [-2, 5.25, 8]
    assert picked("list", "1", INDEXED["pandas"]) == [0, 1, 2]
    assert picked("points", "y,x,y") == [[y, x, y] for x, y in MATRIX]
    assert picked("flat_tags", "lit,n", "n,who,lit\n7,al,1\n9,bo,0\n") == [(1, 7), (0, 9)]


def test_a_long_table_with_an_odd_label(read):
    values = np.random.default_rng(1).random((3000, 2))
    names = ["12" if row % 100 == 1 else f"row {row}" for row in range(len(values))]
    text = "who,x,y\r\n" + "".join(f"{name},{x},{y}\r\n" for name, (x, y) in zip(names, values))
    found = read.given("--columns=matrix=x,y")("matrix", "in.csv", text)
    np.testing.assert_array_equal(found, values)


REFUSED = [
    (table("who,x,y", "abc"), None, '("a") is not a number; if its column holds labels'),
    (table("who,x,y", "abc"), None, "with --columns matrix=x,y."),
    (table(None, "abc"), None, "with --columns matrix=2,3."),
    (table("who,x $(id),y", "abc"), None, "with --columns 'matrix=x $(id),y'."),
    (",x,kind\n0,1.5,a\n1,2,b\n", None, "with --columns matrix=x."),
    (table(",x,y", ["0.5", "1.0", "1.5"]), None, "may or may not be data; say which columns"),
    (table(",x,y", "001"), None, "as in --columns matrix=x,y"),
    (table("x,y", "529"), None, "column 1 has no name on line 1"),
    (PEOPLE, "x,z", 'no column "z"; they are "name", "x", "note", "y", or 1 to 4 by number'),
    (PEOPLE, "0", 'no column "0"'),
    (PEOPLE, "5", 'no column "5"'),
    (PEOPLE, "", 'no column ""'),
    (PEOPLE, "name", 'value 1 ("Doe, J.")'),
    ("1,2\n3,4\n", "x", "with no header, they go by their numbers, from 1 to 2"),
    ("x,x\n1,2\n", "x", 'columns 1 and 2 are both called "x"'),
    ("who,x,y\na,1,2\nDoe, J,3,4\n", "x", "line 3 has 4 value(s), but line 2 has 3"),
    ('who,x,y\n"a\nb",1,2\nc,?,4\n', "x", 'line 4, value 2 ("?")'),
    (table("who,x,y", ["a", "b", "Total"]), "x,y", 'line 4 is labelled "Total"'),
    (table(",x,y", ["a", "b", "Sum:"]), None, 'line 4 is labelled "Sum:"'),
    ("who,x,y\na,1,2\nb,3\n", "x", "line 3 has 2 value(s), but line 2 has 3"),
    ("who,x,y\na,1,2\nb,3,\n", "y", 'line 3, value 3 ("") is empty'),
]


@pytest.mark.parametrize("text, columns, words", REFUSED, ids=[case[2] for case in REFUSED])
def test_a_doubtful_table_names_the_way_out(read, text, columns, words):
    flags = [] if columns is None else [f"--columns=matrix={columns}"]
    read.given(*flags).assert_refused("matrix", "in.csv", text, words)


BELOW = "bob,3,4\ncy,5,6\n"
FIRST_ROW_LACKS_NUMBERS = {
    "pandas": ("name,x,y\nann,,\n" + BELOW, 2),
    "pandas, by label": (",x,y\nann,,\n" + BELOW, 2),
    "pandas, with tabs": (("name,x,y\nann,,\n" + BELOW).replace(",", "\t"), 2),
    "pandas, with spaces": (("name,x,y\nann,,\n" + BELOW).replace(",", " "), 2),
    "R, twice": ("name,x,y\nann,NA,NA\nal,NA,NA\n" + BELOW, 2),
    "write.table": ('"x" "y"\n"ann" NA NA\n"bob" 3 4\n"cy" 5 6\n', 2),
    "a gap and a mark": ("x,y\n,NA\n3,4\n", 2),
    "a mark and a gap": ("x,y\nNA,\n3,4\n", 2),
    "beside a remark": ("x,y,note\n,,late\n3,4,\n5,6,\n", 2),
    "under a title and units": ("Scores,,\nname,x,y\n,m,s\nann,,\n" + BELOW, 4),
}


@pytest.mark.parametrize("flags", [[], ["--columns=matrix=x,y"]], ids=["all", "picked"])
@pytest.mark.parametrize("form", FIRST_ROW_LACKS_NUMBERS)
def test_a_first_row_without_numbers_is_no_heading(read, form, flags):
    text, line = FIRST_ROW_LACKS_NUMBERS[form]
    read.given(*flags).assert_refused("matrix", "in.csv", text, f"line {line}")


@pytest.mark.parametrize(
    "text, columns, words",
    [
        ("name,x,y\nann,,unknown\n" + BELOW, "x", 'line 2, value 2 ("") is empty'),
        ("name,x\nann,NA\nbob,3\n", "x", 'line 2, value 2 ("NA") is not a number'),
        ("name,x,y\nann,,\n" + BELOW, "2,3", 'line 2, value 2 ("") is empty'),
        ("ann,NA,NA\n" + BELOW, "2,3", 'line 1, value 2 ("NA") is not a number'),
    ],
)
def test_a_picked_value_is_missing_in_the_first_row(read, text, columns, words):
    read.given(f"--columns=matrix={columns}").assert_refused("matrix", "in.csv", text, words)


@pytest.mark.parametrize(
    "top, columns, noted",
    [
        ("Scores,,\nname,x,y\n", "x,y", [1]),
        ("name,x,y\n,-,s\n", "x", [2]),
        ("name,x,y\n,-,-\n", "x,y", [2]),
        ("By,Ann,Lab\nScores,,\nname,x,y\n", "x,y", [1, 2]),
        ("Scores,,\n", "2,3", [1]),
    ],
)
def test_every_heading_but_the_picked_one_is_noted(read, top, columns, noted):
    read = read.given(f"--columns=matrix={columns}")
    assert read("matrix", "in.csv", top + BELOW)[:, 0].tolist() == [3, 5]
    notes = read.run("matrix", "in.csv", top + BELOW).stderr
    assert [line for line in (1, 2, 3) if f"line {line} of" in notes] == noted


@pytest.mark.parametrize(
    "text, flags", [(",Na\n0,3\n1,5\n", []), ("id,Na\na,3\nb,5\n", ["--columns=list=Na"])]
)
def test_a_heading_may_be_spelled_like_a_missing_value(read, text, flags):
    assert read.given(*flags)("list", "in.csv", text).tolist() == [3, 5]


def test_a_list_is_offered_one_column(read):
    read.assert_refused("list", "in.csv", INDEXED["pandas"], "as with --columns list=x.")


def test_columns_need_a_text_file_of_an_input_array(read):
    read.given("--columns=list=1").assert_refused("list", "in.npy", "", "only a text file has")
    for flag, words in ("ints=1", "that array reads no file"), ("n=1", "no input array called"):
        done = read.given(f"--columns={flag}").run("list", "in.csv", "1\n")
        assert done.returncode == 2 and words in done.stderr
