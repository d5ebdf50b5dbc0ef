"""The examples of a GPU course against NumPy, at sizes that fit no tile."""

import collections
import json
import math

import numpy as np
import pytest

from support.product import EXAMPLES, blockcl, example, output_of

pytestmark = pytest.mark.any_device


@pytest.fixture
def run(tmp_path):
    def run_example(name, outputs, *settings, **inputs):
        flags = [f"--set={setting}" for setting in settings]
        for array, values in inputs.items():
            np.save(tmp_path / f"{array}.in.npy", values)
            flags.append(f"--in={array}={tmp_path}/{array}.in.npy")
        flags += [f"--out={array}={tmp_path}/{array}.npy" for array in outputs.split()]
        output_of(example(name), *flags)
        return [np.load(tmp_path / f"{array}.npy") for array in outputs.split()]

    return run_example


def uniform(*shape):
    return np.random.default_rng(shape).random(shape, np.float32)


@pytest.mark.toolchain
@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
@pytest.mark.sample(5)
def test_each_runs_with_no_flags_and_prints(path):
    assert output_of(path).strip()


def test_running_average_of_its_own_values(run):
    sums, averages = run("running_average", "sums averages")
    assert sums.tolist() == [1, 3, 7, 10, 15, 22]
    np.testing.assert_allclose(averages, [1, 1.5, 2.33, 2.5, 3, 3.67], atol=0.005)


@pytest.mark.parametrize("n", [1, 65, 5003])
def test_running_average(run, n):
    values = uniform(n)
    sums = np.cumsum(values, dtype=float)
    averages = sums / np.arange(1, n + 1)
    results = run("running_average", "sums averages clamped", values=values)
    np.testing.assert_allclose(results, [sums, averages, np.minimum(values, averages)], rtol=1e-4)


@pytest.mark.parametrize("name", ["matmul_naive", "matmul_tiled"])
@pytest.mark.parametrize("rows, inner, cols", [(1, 1, 1), (37, 53, 19)])
def test_matrix_product(run, name, rows, inner, cols):
    a, b = uniform(rows, inner), uniform(inner, cols)
    np.testing.assert_allclose(run(name, "c", a=a, b=b)[0], a.astype(float) @ b, rtol=1e-5)


@pytest.mark.parametrize("shape, steps", [((23, 41), 7), ((1, 5), 2), ((4, 4), 0)])
def test_life(run, shape, steps):
    start = board = (uniform(*shape) < 0.4).astype(int)
    for _ in range(steps):
        around = sum(
            np.roll(board, (y, x), (0, 1)) for y in (-1, 0, 1) for x in (-1, 0, 1) if y or x
        )
        board = ((around == 3) | ((around == 2) & (board == 1))).astype(int)
    assert np.array_equal(run("life", "board", f"steps={steps}", board=start)[0], board)


def test_pi():
    assert output_of(example("pi"), "--set", "slices=100003") == f"pi is about {math.pi:.5f}\n"


@pytest.mark.parametrize("n", [10007, 6, 0])
def test_reduction(run, n):
    values = uniform(n)
    np.testing.assert_allclose(
        run("reduction", "total", values=values)[0], [values.sum(dtype=float)], rtol=1e-5
    )


def test_histogram(run):
    values = (uniform(10007) ** 2 * 256).astype(np.uint8)
    assert np.array_equal(run("histogram", "counts", values=values)[0], np.bincount(values // 16))


def test_mandelbrot(run):
    rows, cols = np.mgrid[0:37, 0:53] + 0.5
    c = 3 * cols / 53 - 2 + 1j * (2 * rows / 37 - 1)
    z, counts = np.zeros_like(c), np.zeros(c.shape, int)
    for _ in range(20):
        inside = abs(z) <= 2
        z[inside] = z[inside] ** 2 + c[inside]
        counts += inside
    (result,) = run("mandelbrot", "counts", "width=53", "height=37", "limit=20")
    # A point on the very edge may round either way in float.
    assert np.count_nonzero(result != counts) <= 2


def test_heat(run):
    start = uniform(19, 37)
    heat = start.astype(float)
    for _ in range(31):
        heat[1:-1, 1:-1] = (heat[:-2, 1:-1] + heat[2:, 1:-1] + heat[1:-1, :-2] + heat[1:-1, 2:]) / 4
    np.testing.assert_allclose(run("heat", "heat", "steps=31", heat=start)[0], heat, rtol=1e-5)


def test_bfs(run):
    edges = uniform(301, 301) < 0.008
    edges[0, 1:4] = True
    distances = [0] + [-1] * 300
    queue = collections.deque([0])
    while queue:
        node = queue.popleft()
        for other in np.flatnonzero(edges[node]):
            if distances[other] < 0:
                distances[other] = distances[node] + 1
                queue.append(other)
    assert -1 in distances and max(distances) > 4
    assert run("bfs", "distances", edges=edges)[0].tolist() == distances


def test_nbody(run):
    start = uniform(67, 3) * 4
    positions, velocities = start.astype(float), 0
    for _ in range(10):
        gaps = positions[None] - positions[:, None]
        velocities += (gaps * ((gaps**2).sum(2, keepdims=True) + 0.01) ** -1.5).sum(1) * 0.01
        positions += velocities * 0.01
    assert abs(positions - start).max() > 0.05
    np.testing.assert_allclose(run("nbody", "positions", positions=start)[0], positions, atol=1e-4)


@pytest.mark.parametrize("shape", [(37, 53), (1, 1)])
def test_blur(run, shape):
    photo = (uniform(*shape, 4) * 256).astype(np.uint8)
    padded = np.pad(photo, [(2, 2), (2, 2), (0, 0)], "edge")
    windows = np.lib.stride_tricks.sliding_window_view(padded, (5, 5), (0, 1))
    weights = np.outer(*[[math.comb(4, k) / 16 for k in range(5)]] * 2)
    expected = (windows * weights).sum((-2, -1))
    np.testing.assert_allclose(run("blur", "blurred", photo=photo)[0], expected, atol=0.6)


def test_device_query_tells_what_the_driver_does():
    printed = output_of(example("device_query"))
    for device in json.loads(blockcl("devices", "--json").stdout)["devices"]:
        lines = "  Device {index}: {name}\n    Type: {type}\n    Compute units: {compute_units}\n"
        assert lines.format(**device) in printed
        assert f": {device['platform']}\n" in printed


def collatz(x):
    return 0 if x == 1 else 1 + collatz(3 * x + 1 if x % 2 else x // 2)


def test_task_parallel(run):
    numbers = np.arange(1, 1010)
    expected = [list(map(collatz, numbers)), (numbers[:, None] % numbers == 0).sum(1)]
    results = run("task_parallel", "steps divisors steps2 divisors2", "n=1009")
    np.testing.assert_array_equal(results, expected * 2)


def test_julia(run):
    rows, cols = np.mgrid[0:37, 0:53]
    z, counts = ((cols - 53 / 2) + 1j * (rows - 37 / 2)) * 2.4 / 37, np.zeros(rows.shape, int)
    for _ in range(40):
        inside = abs(z) < 2
        z[inside] = z[inside] ** 2 + 0.79 * np.exp(1j * (2 + 4 / 10))
        counts += inside
    (result,) = run("julia", "picture", "width=53", "height=37", "frames=5")
    # A point on the very edge may round either way in float.
    assert np.count_nonzero(result != counts) <= 4


@pytest.mark.parametrize("n", [70001, 1])
def test_the_list_patterns(run, n):
    values = uniform(n) - np.float32(0.25)
    np.testing.assert_allclose(run("pattern_sum", "total", values=values), values.sum(), 1e-5)
    (result,) = run("pattern_scan", "result", values=values)
    np.testing.assert_allclose(result, values.cumsum(dtype=float), 1e-4, 1e-4)
    np.testing.assert_array_equal(*run("pattern_sort", "result", values=values), np.sort(values))


def test_pattern_matmul(run):
    a, b = uniform(37, 70), uniform(70, 129)
    np.testing.assert_allclose(*run("pattern_matmul", "c", a=a, b=b), a @ b, 1e-5)


def test_pattern_statistics_and_edges(run):
    values = uniform(5001) * 10
    centred, large, bins = run("pattern_statistics", "centred large bins", values=values)
    np.testing.assert_allclose(centred, values - values.mean(), atol=1e-4)
    np.testing.assert_array_equal(np.trim_zeros(large), values[centred > 0])
    np.testing.assert_array_equal(bins, np.bincount(values.astype(int)))
    wide = np.pad(picture := uniform(9, 14), 1, "edge")
    around = wide[:-2, 1:-1] + wide[2:, 1:-1] + wide[1:-1, :-2] + wide[1:-1, 2:]
    (turned,) = run("pattern_edges", "turned", picture=picture)
    np.testing.assert_allclose(turned.T, abs(4 * picture - around), atol=1e-5)
