"""The starter host follows its files: sizes are inferred, and the results are NumPy's."""

from pathlib import Path

import numpy as np
import pytest

from support.imports import imported, run_with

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
    assert (guess_of(reply), reply["diagnostics"]) == (CASES[kernel][0], [])


@pytest.mark.sample(4)
@pytest.mark.parametrize("kernel", CASES)
def test_the_result_has_the_values_and_the_shape_of_numpys(kernel, tmp_path):
    _, inputs, reference = CASES[kernel]
    project = imported(SOURCE, "--kernel", kernel)["xml"]
    result = run_with(project, tmp_path, dict(zip("ab", inputs)), "c")
    np.testing.assert_array_equal(result, reference(*inputs).astype(result.dtype), strict=True)
