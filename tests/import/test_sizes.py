"""The starter host follows its files: sizes are inferred, and the results are NumPy's."""

from pathlib import Path

import numpy as np
import pytest

from support.imports import imported, input_flags, run_with
from support.product import reply_of

SOURCE = Path(__file__).parent / "sizes.cl"
rng = np.random.default_rng(3)


def values(*shape, dtype="f4"):
    """Small whole numbers, so that sums are exact in any order."""
    return rng.integers(0, 10, shape).astype(dtype)


def group_sums(a, size):
    return np.add.reduceat(a, np.arange(0, a.size, size))


def filtered(a, weights):
    k = len(weights)
    windows = np.lib.stride_tricks.sliding_window_view(np.pad(a, k // 2, "edge"), (k, k))
    return (windows * weights).sum((2, 3))


def neighbours(a, border):
    result = border.copy()
    result[1:-1, 1:-1] = a[1:-1, :-2] + a[1:-1, 2:] + a[:-2, 1:-1] + a[2:, 1:-1]
    return result


def plane_sums(a):
    return np.c_[a[0, :, 1:], a[0, :, -1]] + a[1] + a[2]


LIST, GRID = values(1000), values(13, 21)
ROWS = np.arange(13)[:, None]

# The guess, as global size; local size; each buffer. Then the inputs, and what `c` must be.
CASES = {
    "add": ("items;;items;items;items", [LIST, LIST[::-1]], np.add),
    "reverse": ("n;;n;n", [LIST], np.flip),
    "steps": ("n;group_size;n;n-1", [LIST], np.diff),
    "strided": ("n;;n;n", [LIST], lambda a: a + 1),
    "middles": ("n;;3*n;n", [values(101, 3)], lambda a: a[:, 1]),
    "lanes": ("n;;n;n", [values(101, 4)], lambda a: a[:, 0] + a[:, 3]),
    "fours": ("(n+3)/4;;n;n", [LIST], lambda a: 3 * a),
    "bytes": ("n;;n;n", [999 * values(101, dtype="u4")], lambda a: a.view("u1")[1::4]),
    "chunks": ("(n+TILE-1)/TILE;;n;n", [values(101)], np.negative),
    "sums": ("n;256;n;(n+255)/256", [LIST], lambda a: group_sums(a, 256)),
    "pair_sums": (
        "group_size*((n+2*group_size-1)/(2*group_size));group_size;n;"
        "(n+2*group_size-1)/(2*group_size)",
        [LIST],
        lambda a: group_sums(a, 128),
    ),
    "histogram": ("n;;n;256", [values(999, dtype="u1")], lambda a: np.bincount(a, minlength=256)),
    "pairs": ("n;;n;n", [values(101)], lambda a: abs(a - a[:, None]).sum(1)),
    "row_sums": ("rows;;rows,columns;rows", [GRID], lambda a: a.sum(1)),
    "column_sums": ("w;;h,w;w", [GRID], lambda a: a.sum(0)),
    "unfolded": ("w*h;;h,w;h,w", [GRID], np.fliplr),
    "split": ("options_n;;options_n;options_n", [LIST + 1], lambda a: np.r_[-a[0], a[1:]]),
    "tested_whole": ("w,h;;h,w;h,w", [GRID], lambda a: a + ROWS),
    "bare": ("columns,rows;;rows,columns;rows,columns", [GRID], lambda a: a + ROWS),
    "product": ("N,M;;M,K;K,N;M,N", [GRID, values(21, 5)], np.matmul),
    "by_columns": ("M,rows;;K,M;rows,K;rows,M", [GRID, values(5, 13)], lambda a, b: b @ a),
    "tiled": ("N,M;TILE,TILE;M,K;K,N;M,N", [GRID, values(21, 10)], np.matmul),
    "whole_tiles": (
        "N,rows;TILE,TILE;rows,K;K,N;rows,N",
        [values(8, 24), values(24, 16)],
        np.matmul,
    ),
    "transpose": ("w,h;TILE,TILE;h,w;w,h", [GRID], np.transpose),
    "blur": (
        "size_x,size_y;;size_y,size_x;size_y,size_x",
        [GRID],
        lambda a: filtered(a, np.ones((3, 3))),
    ),
    "convolve": ("w,h;;h,w;k,k;h,w", [GRID, values(5, 5)], filtered),
    "inner": ("w,h;;h,w;h,w", [GRID], lambda a: neighbours(a, 0 * a)),
    "bordered": ("w,h;;h,w;h,w", [GRID], lambda a: neighbours(a, a)),
    "halve": ("w/2,h/2;;h,w;h/2,w/2", [GRID], lambda a: a[:-1:2, :-1:2] + a[1::2, 1::2]),
    "grey": ("w,h;;h,w,3;h,w", [values(5, 7, 3, dtype="u1")], lambda a: a.sum(2)),
    "volume": ("nx,ny,nz;;nz,ny,nx;nz,ny,nx", [values(3, 5, 7)], lambda a: np.roll(a, -1, 0)),
    "two_each": ("TILE;TILE;n;1", [values(13)], lambda a: a.sum(keepdims=True)),
    "short_rows": ("32*items;32;items,w;items", [GRID], lambda a: a.sum(1)),
    "upside_down": ("w,h;;h,w;h,w", [GRID], np.flipud),
    "half_turn": ("w,h;;h,w;h,w", [GRID], np.flip),
    "planes": ("w,h;;3,h,w;h,w", [values(3, 7, 9)], plane_sums),
    "shifted": (
        "c_columns,c_rows;;c_rows,c_columns;c_rows,c_columns",
        [values(5, 7, 4)],
        lambda a: a[:, [1, 2, 3, 4, 5, 6, 6]],
    ),
}


def guess_of(reply):
    (launch,) = reply["launches"]
    sizes = [each["size"] for each in reply["buffers"]]
    return ";".join([launch["global"], launch["local"], *sizes])


@pytest.mark.sanitized
@pytest.mark.parametrize("kernel", CASES)
def test_the_sizes_are_worked_out_without_a_doubt(kernel):
    reply = imported(SOURCE, "--kernel", kernel)
    assert guess_of(reply) == CASES[kernel][0]
    # Its `middle` is no size, and picks work-items.
    warned = ["“middle” decides"] if kernel == "split" else []
    assert [" ".join(item["message"].split()[:2]) for item in reply["diagnostics"]] == warned


@pytest.mark.sample(4)
@pytest.mark.parametrize("kernel", CASES)
def test_the_result_has_the_values_and_the_shape_of_numpys(kernel, tmp_path):
    _, inputs, reference = CASES[kernel]
    project = imported(SOURCE, "--kernel", kernel)["xml"]
    result = run_with(project, tmp_path, dict(zip("ab", inputs)), "c")
    np.testing.assert_array_equal(result, reference(*inputs).astype(result.dtype), strict=True)


def project_of(kernel, *flags):
    return imported(SOURCE, "--kernel", kernel, *flags)["xml"]


def refusal(project, folder, inputs, *flags):
    ran = reply_of("run", project, *input_flags(folder, inputs), *flags)
    assert ran["status"] == 1, ran
    return next(each["message"] for each in ran["diagnostics"] if each["severity"] == "error")


@pytest.mark.parametrize("count", ["partials", "n"])
def test_a_last_group_adds_up_as_many_sums_as_it_has_work_items(count, tmp_path):
    source = SOURCE.read_text().replace("partials", count)
    project = imported(source, "--kernel=sums", "--kernel=last_sum")["xml"]
    for a in LIST, values(65536):
        assert run_with(project, tmp_path, {"a": a}, "sum") == [a.sum()]
    assert "at most “256”" in refusal(project, tmp_path, {"a": values(65537)})


def test_a_group_must_reach_the_end_of_its_list(tmp_path):
    project = project_of("two_each")
    assert run_with(project, tmp_path, {}, "c") == [0]
    assert run_with(project, tmp_path, {"a": LIST[:16]}, "c") == [LIST[:16].sum()]
    assert "“n” to be at most “2*TILE”" in refusal(project, tmp_path, {"a": LIST[:17]})


@pytest.mark.parametrize(
    "kernel, flags",
    [("parts", ["--global=(n+each-1)/each", "--size=a=n", "--size=c=n"]), ("counted_parts", [])],
)
def test_the_parts_of_a_list_are_no_rows(kernel, flags, tmp_path):
    a = values(101)
    result = run_with(project_of(kernel, *flags), tmp_path, {"a": a}, "c", "--set=each=8")
    np.testing.assert_array_equal(result, -a, strict=True)


def test_a_limit_that_may_not_be_reached_is_not_required(tmp_path):
    source = """kernel void k(global const float *a, global float *c, int w, int h) {
        int y = get_global_id(0);
        if (y < h) for (int x = 0; x < 8 && x < w; x++) c[y] += a[y * w + x];
    }"""
    result = run_with(imported(source)["xml"], tmp_path, {"a": GRID[:, :5]}, "c")
    np.testing.assert_array_equal(result, GRID[:, :5].sum(1), strict=True)


def test_a_given_size_lets_windows_overlap(tmp_path):
    project = project_of("windows", "--size=a=items")
    inputs, flags = {"a": LIST[:21]}, ["--set=hop=2", "--set=width=5"]
    expected = np.lib.stride_tricks.sliding_window_view(LIST[:21], 5)[::2].sum(1)
    result = run_with(project, tmp_path, inputs, "c", *flags, "--set=n=9")
    np.testing.assert_array_equal(result, expected, strict=True)
    assert "at most “items”" in refusal(project, tmp_path, inputs, *flags, "--set=n=10")


def test_a_given_size_with_padding_needs_no_whole_vectors(tmp_path):
    project = project_of("fours", "--size=a=n+3", "--size=c=n+3")
    result = run_with(project, tmp_path, {"a": LIST[:12]}, "c")
    np.testing.assert_array_equal(result, 3 * LIST[:12], strict=True)


def test_planes_may_stand_one_below_another(tmp_path):
    a = values(3, 7, 9)
    result = run_with(project_of("planes"), tmp_path, {"a": a.reshape(21, 9)}, "c")
    np.testing.assert_array_equal(result, plane_sums(a), strict=True)


def test_a_files_axes_are_joined_only_where_that_is_meant(tmp_path):
    a = values(5, 7, 3)
    project = project_of("upside_down")
    assert "its file has more" in refusal(project, tmp_path, {"a": a})
    result = run_with(project, tmp_path, {"a": a}, "c", "--set=w=21")
    np.testing.assert_array_equal(result, a[::-1].reshape(5, 21), strict=True)
    result = run_with(project_of("grey", "--size=a=h,3*w"), tmp_path, {"a": a}, "c")
    np.testing.assert_array_equal(result, a.sum(2))
