"""The starter host: its flags, its doubts, and inputs that do not fit."""

import json
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

from support.imports import doubts_of, imported, input_flags, run_with
from support.product import blockcl, reply_of
from support.server import serving, shared_server

SOURCE = Path(__file__).parent / "sizes.cl"
HUNDRED = np.arange(100, dtype="f4")
GRID = np.arange(12, dtype="f4").reshape(3, 4)
BRIGHTENED = GRID + np.arange(3, dtype="f4")[:, None]


def project_of(kernel, *flags):
    return imported(SOURCE, "--kernel", kernel, *flags)["xml"]


def small_kernel(scalars, body):
    return f"kernel void k(global int *a{scalars}) {{ int i = get_global_id(0); {body} }}"


def assert_same(actual, expected):
    np.testing.assert_array_equal(actual, expected, strict=True)


def failure(project, folder, inputs, *flags):
    ran = reply_of("run", project, *input_flags(folder, inputs), *flags)
    assert ran["status"] == 1 and ran["stdout"] == "", ran
    error = next(item for item in ran["diagnostics"] if item["severity"] == "error")
    assert error["block"]
    return error["message"]


def test_a_guarded_kernel_takes_every_value_of_its_file(tmp_path):
    assert_same(run_with(project_of("twice"), tmp_path, {"y": HUNDRED}, "y"), 2 * HUNDRED)
    in_groups = project_of("twice", "--local=64")
    assert_same(run_with(in_groups, tmp_path, {"y": GRID}, "y"), 2 * GRID.ravel())


@pytest.mark.parametrize(
    "scalars, body, doubted",
    [
        (", float n", "if (i < n) a[i] = 2;", "n"),
        (", int from, int n", "int j = i; if (from <= j && i < n) a[i] = 2;", "from"),
        (", global int *n", "if (i < *n) a[i] = 2;", "n"),
        (", global int *n", "if (n[0] > i) a[i] = 2;", "n"),
        (", int least, int n", "if (i < n) { int x = a[i]; a[i] = x < least || x < i; }", None),
    ],
)
def test_a_parameter_that_picks_work_items_is_not_left_at_its_default_silently(
    scalars, body, doubted
):
    reply = reply_of("import", small_kernel(scalars, body), "-o", "-")
    messages = [item["message"] for item in reply["diagnostics"]]
    assert [f"“{doubted}” decide" in message for message in messages] == [True] * bool(doubted)


def test_a_size_that_is_in_no_index_gets_a_warning_whose_advice_works(tmp_path):
    (source := tmp_path / "k.cl").write_text(small_kernel(", int n", "a[i] = a[i] * i / n;"))
    [warning] = imported(source)["diagnostics"]
    assert warning["message"].startswith("“n” is 1 unless you set it. If it is a size")
    mended = imported(source, "--global=n")
    assert mended["diagnostics"] == []
    assert run_with(mended["xml"], tmp_path, {"a": np.full(4, 8)}, "a").tolist() == [0, 2, 4, 6]


def test_a_matrix_comes_back_as_a_matrix(tmp_path):
    project = project_of("brighten")
    np.savetxt(tmp_path / "m.csv", GRID, delimiter=",")
    ran = reply_of("run", project, f"--in=m={tmp_path}/m.csv")
    assert ran["stdout"] == "m =\n 0  1  2  3\n 5  6  7  8\n10 11 12 13\n"
    flat = {"m": GRID.ravel()}
    assert_same(run_with(project, tmp_path, flat, "m", "--set=w=4", "--set=h=3"), BRIGHTENED)
    assert run_with(project, tmp_path, {}, "m", "--set=w=70", "--set=h=2").shape == (2, 70)


def test_any_one_input_gives_the_size(tmp_path):
    assert_same(run_with(project_of("saxpy"), tmp_path, {"y": HUNDRED}, "y"), HUNDRED)


def test_a_length_that_is_set_takes_the_start_of_a_list_and_says_so(tmp_path):
    flags = *input_flags(tmp_path, {"y": HUNDRED[:5]}), "--set=n=3"
    ran = reply_of("run", project_of("twice"), *flags)
    assert ran["stdout"] == "y = 0 2 4 3 4\n" and 'only the start of "y"' in ran["stderr"]


@pytest.mark.parametrize(
    "kernel, inputs, flags, words",
    [
        ("saxpy", {"x": HUNDRED, "y": HUNDRED[:99]}, [], ['"x" has the size 100', "is 99"]),
        ("saxpy", {"x": HUNDRED}, ["--set=n=101"], ['"n" is 100', "set to 101"]),
        ("product", {"a": GRID, "b": GRID}, [], ['3 x 4, so "K" is 4', '"K" is 3']),
        ("product", {"a": GRID}, ["--set=M=2"], ['"M" is 3', "set to 2"]),
        ("product", {"a": GRID, "b": HUNDRED}, [], ['"b"', "needs 4 x 100", "set the parameters"]),
        ("middles", {"a": HUNDRED}, [], ['"a" has the size 100', "needs 99"]),
        ("whole_tiles", {"a": np.ones((8, 12))}, [], ["“K” to be a multiple of “TILE”"]),
        ("convolve", {"b": np.ones((4, 4))}, [], ["“k” to be odd"]),
    ],
)
def test_sizes_that_do_not_fit_stop_the_run(kernel, inputs, flags, words, tmp_path):
    message = failure(project_of(kernel), tmp_path, inputs, *flags)
    assert all(each in message for each in words), message


def test_a_size_that_its_type_cannot_hold_stops_the_run(tmp_path):
    source = small_kernel(", uchar n", "if (i < n) a[i]++;")
    assert '"n" is 300' in failure(imported(source)["xml"], tmp_path, {"a": np.ones(300)})


PITCHED = """kernel void k(global float *m, int w, int h, int pitch) {
    int x = get_global_id(0), y = get_global_id(1);
    if (x < w && y < h) m[y * pitch + x] += y;
}"""


@pytest.mark.parametrize(
    "source, flags, name",
    [
        (SOURCE, ["--kernel=gather"], "b"),
        (PITCHED, [], "w"),
        (small_kernel(", int n, int skip", "if (i < n) a[i + skip]++;"), [], "skip"),
        (small_kernel(", int p, int q", "if (i < p * q) a[i]++;"), [], "a"),
        (small_kernel("", "a[i] += a[i - 1];"), [], "a"),
        (small_kernel("", "a[get_global_id(*a)] = 1;"), [], "k"),
        (small_kernel("", "a[i] = get_local_id(0);"), [], "k"),
        (SOURCE, ["--kernel=brighten", "--global=8"], "brighten"),
    ],
)
def test_what_is_unsure_is_said_on_its_block(source, flags, name):
    reply = imported(source, *flags)
    blocks = {each.get("id"): each for each in ElementTree.fromstring(reply["xml"]).iter()}
    note = next(item for item in doubts_of(reply) if f"“{name}”" in item["message"])
    assert note["severity"] == "warning"
    assert blocks[note["block"]].find("{*}comment").text == note["message"]


def test_an_array_that_data_indexes_takes_a_file_of_any_length(tmp_path):
    inputs = {"a": np.array([99, 0, 50]), "b": HUNDRED}
    assert_same(run_with(project_of("gather"), tmp_path, inputs, "c"), HUNDRED[[99, 0, 50]])


def test_formulas_say_what_cannot_be_worked_out(tmp_path):
    source = """kernel void k(global const int *picks, global const float *table, global float *out,
                              int w, int h, int n) {
        int x = get_global_id(0), y = get_global_id(1);
        out[y * get_global_size(0) + x] = table[picks[y] * w + 2 * x];
    }"""
    flags = "--global", "(w + 1) / 2, n", "--size", "table=h,w", "--size=picks=n"
    reply = imported(source, *flags)
    assert reply["diagnostics"] == []
    assert [each["size"] for each in reply["buffers"]] == ["n", "h,w", "n,(w+1)/2"]
    table = HUNDRED[:15].reshape(3, 5)
    inputs = {"picks": np.array([2, 0, 2, 1]), "table": table}
    assert_same(run_with(reply["xml"], tmp_path, inputs, "out"), table[[2, 0, 2, 1], ::2])


def test_a_given_shape_turns_a_list_into_a_matrix(tmp_path):
    project = project_of("twice", "--size=y=rows,columns")
    assert_same(run_with(project, tmp_path, {"y": GRID}, "y"), 2 * GRID)


def test_plain_numbers_launch_exactly_that_many(tmp_path):
    result = run_with(project_of("twice", "--global=8"), tmp_path, {"y": HUNDRED}, "y")
    assert_same(result, np.concatenate([2 * HUNDRED[:8], HUNDRED[8:]]))
    result = run_with(project_of("brighten", "--global=4x3"), tmp_path, {"m": GRID}, "m")
    assert_same(result, BRIGHTENED.ravel())


def test_a_kernel_that_loops_over_its_data_follows_the_file_in_any_launch(tmp_path):
    project = project_of("strided", "--global=8")
    assert_same(run_with(project, tmp_path, {"a": HUNDRED}, "c"), HUNDRED + 1)


def test_kernels_run_in_order_and_share_buffers(tmp_path):
    project = project_of("saxpy", "--kernel=twice", "--kernel=twice")
    inputs = {"x": HUNDRED, "y": np.ones(100)}
    assert_same(run_with(project, tmp_path, inputs, "y", "--set=a=3"), 4 * (3 * HUNDRED + 1))
    two_steps = project_of("pair_sums", "--kernel=total")
    assert run_with(two_steps, tmp_path, {"a": np.arange(1000)}, "sum") == [499500]


def test_the_group_follows_its_constant(tmp_path):
    project = project_of("tiled")
    old = '<field name="NUM">8</field>'
    assert project.index(old) < project.index("RADIUS")
    project = project.replace(old, old.replace("8", "3"), 1)
    assert_same(run_with(project, tmp_path, {"a": GRID, "b": GRID.T}, "c"), GRID @ GRID.T)


@pytest.mark.parametrize(
    "flags, words",
    [
        (["--global=width"], "“width”"),
        (["--global=w+"], "not a size"),
        (["--global=w/0"], "not a size"),
        (["--global=" + "(" * 500], "not a size"),
        (["--global=w,h", "--local=4"], "as many dimensions"),
        (["--size=m"], "m=h,w"),
        (["--size=other=w"], "“other=w”"),
        (["--size=m=1,2,3,4"], "not a size"),
        (["--kernel=twice", "--kernel=twice", "--global=1", "--global=2"], "one for each"),
        (["--kernel=grey", "--kernel=add"], "“a” is a list of uchar"),
    ],
)
def test_bad_choices(flags, words):
    reply = reply_of("import", SOURCE, "-o", "-", "--kernel=brighten", *flags)
    assert reply["status"] == 2 and words in reply["diagnostics"][0]["message"], reply


def test_the_route_takes_the_same_choices():
    choices = {"kernel": ["saxpy", "twice"], "global": ["", "n"], "size": ["x=n"], "local": ""}
    request = json.dumps({"source": SOURCE.read_text(), **choices})
    reply = shared_server().json("POST", "/api/import", request)
    flags = "--kernel=saxpy", "--kernel=twice", "--global=", "--global=n", "--size=x=n"
    assert {**reply, "status": 0} == imported(SOURCE, *flags)


def test_a_large_result_is_saved_whole_and_printed_in_short(tmp_path):
    given = np.arange(2_000_000, dtype="f4")
    flags = *input_flags(tmp_path, {"y": given}), f"--out=y={tmp_path}/out.npy"
    ran = reply_of("run", project_of("twice"), *flags)
    assert ran["stdout"] == "y (2000000) = 0 2 4 ... 3999994 3999996 3999998\n"
    assert_same(np.load(tmp_path / "out.npy"), 2 * given)
    ran = reply_of("run", project_of("brighten"), "--set=w=1000", "--set=h=12")
    rows = [[str(y)] * 3 + ["..."] + [str(y)] * 3 for y in (0, 1, 2, "...", 9, 10, 11)]
    heading, *lines = ran["stdout"].splitlines()
    assert (heading, [line.split() for line in lines]) == ("m (12 x 1000) =", rows)


@pytest.mark.parametrize("flags", [[], ["--plain"]])
def test_an_export_builds_and_runs(flags, tmp_path):
    assert reply_of("generate", project_of("brighten"), "-o", tmp_path, *flags)["ok"]
    subprocess.run(["make", "-s", "-C", tmp_path, "CXXFLAGS=-O0"], check=True)
    command = [tmp_path / "program", *([] if flags else input_flags(tmp_path, {"m": GRID}))]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    expected = np.arange(8).repeat(8) if flags else BRIGHTENED.ravel()
    assert [int(word) for word in printed.split()[2:]] == list(expected)


def test_only_an_unchanged_import_is_replaced_without_force(tmp_path):
    source, project = tmp_path / "k.cl", tmp_path / "k.xml"
    source.write_text(PITCHED)
    for flags in [], ["--global=4,4"]:
        assert blockcl("import", source, "-o", project, *flags).returncode == 0
    own = project.read_text()
    assert reply_of("check", project)["ok"]
    for path, text in (source, PITCHED), (project, own.replace(">4<", ">5<")), (project, "<xml/>"):
        path.write_text(text)
        done = blockcl("import", source, "-o", path)
        assert (done.returncode, path.read_text()) == (1, text) and "--force" in done.stderr
    assert blockcl("import", source, "-o", project, "--force", "--global=4,4").returncode == 0
    assert project.read_text() == own


def test_a_source_of_600_kb_imports_and_leaves_the_server_small():
    kernel = """kernel void k%d(global const float *a, global float *b, int n) {
    int i = get_global_id(0);
    if (i < n) {
        float x = a[i] * 2.0f + 1.0f;
        b[i] = x * x + sqrt(x) - a[i] / 3.0f;
    }
}
"""
    count = 600_000 // len(kernel % 1000)
    request = json.dumps({"source": "".join(kernel % number for number in range(count))})
    with serving("--no-open") as server:
        reply = server.json("POST", "/api/import", request)
        status = Path(f"/proc/{server.process.pid}/status").read_text()
    assert reply["ok"] and len(reply["kernels"]) == count
    assert int(status.split("VmHWM:")[1].split()[0]) < 150_000
