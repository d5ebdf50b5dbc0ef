"""particles and ray_caster against NumPy, in every layout."""

import numpy as np
import pytest

from support.layouts import LAYOUTS
from support.product import example, output_of

pytestmark = pytest.mark.any_device


@pytest.fixture
def run(tmp_path):
    def run_example(name, outputs, **settings):
        flags = [f"--set={key}={value}" for key, value in settings.items()]
        flags += [f"--out={array}={tmp_path}/{array}.npy" for array in outputs.split()]
        printed = output_of(example(name), *flags)
        return printed, *(np.load(tmp_path / f"{array}.npy") for array in outputs.split())

    return run_example


def simulate(position, steps):
    """All 16 fields, in the record's order."""
    dt = 0.05
    x, y, z = position = position.T.astype(float)
    velocity = np.array([-y, x * (z + 1), 0 * z])
    pull = np.zeros_like(position)
    age, energy, heat, red, green, blue = np.zeros((6, len(x)))
    glow = np.ones(len(x))
    for _ in range(steps):
        pull = 0.5 * (pull - position - 0.1 * velocity)
        velocity += pull * dt
        position += velocity * dt
        age += dt
        energy = 0.9 * energy + 0.05 * (velocity**2).sum(0)
        for follower, leader in (heat, energy), (red, heat), (green, red), (blue, green):
            follower += (leader - follower) * dt
        glow += (heat - glow) * dt
    return np.array([*position, age, *velocity, energy, *pull, heat, red, green, blue, glow]).T


def test_particles(run):
    _, start = run("particles", "positions", n=1009, steps=0, layout="aos")
    assert start.shape == (1009, 3) and start.std(0).min() > 0.1
    results = [
        run("particles", "positions particles", n=1009, steps=30, layout=layout)[1:]
        for layout in LAYOUTS
    ]
    for positions, particles in results:
        np.testing.assert_allclose(particles.tolist(), simulate(start, 30), atol=1e-5)
        assert positions.tolist() == [list(particle[:3]) for particle in particles.tolist()]
        assert particles.tolist() == results[0][1].tolist()


def twisted_ring(rings):
    """The three corners of every triangle."""
    around, across = np.meshgrid(*[np.arange(rings) * 2 * np.pi / rings] * 2, indexing="ij")
    thickness = 0.36 + 0.06 * np.sin(6 * around + 3 * across)
    radius = 1 + thickness * np.cos(across)
    y, z = radius * np.sin(around), thickness * np.sin(across)
    a = np.stack([radius * np.cos(around), 0.6 * y + 0.8 * z, 0.6 * z - 0.8 * y], -1)
    b, c, d = (np.roll(a, shift, (0, 1)) for shift in [(-1, 0), (-1, -1), (0, -1)])
    return [np.concatenate(halves).reshape(-1, 3) for halves in [(a, a), (b, c), (c, d)]]


def brute_force(width, height, rings, margin):
    """Each pixel's distance and brightness, with triangles that are larger by the margin.

    A ray meets a triangle if it is a positive mix of the directions to its corners."""
    col, row = np.meshgrid(np.arange(width) + 0.5, np.arange(height) + 0.5)
    rays = np.stack([col - width / 2, height / 2 - row, 0 * col - 1.6 * height], -1).reshape(-1, 3)
    rays /= np.linalg.norm(rays, axis=1, keepdims=True)
    a, b, c = (corner - [0, 0, 4] for corner in twisted_ring(rings))
    unmix = np.linalg.inv(np.stack([a, b, c], -1)).transpose(1, 0, 2).copy()
    normals = np.cross(b - a, c - a)
    shades = 0.15 + 0.85 * np.maximum(
        normals @ [-0.48, 0.6, 0.64] / np.linalg.norm(normals, axis=1), 0
    )
    pixels = []
    for ray in rays:
        weights = unmix @ ray
        total = weights.sum(0)
        distances = np.where(weights.min(0) >= -margin * total, 1 / total, 100)
        pixels.append((distances.min(), shades[distances.argmin()] * (distances.min() < 100)))
    return np.array(pixels).T


def assert_as_brute_force(image, hits, rings):
    height, width = image.shape
    distances, shades = brute_force(width, height, rings, 0.001)
    # A ray very near an edge may take either side of it.
    is_clear = distances == brute_force(width, height, rings, -0.001)[0]
    assert is_clear.mean() > 0.98 and 0.15 < (distances < 100).mean() < 0.8
    np.testing.assert_allclose(hits["distance"][is_clear], distances[is_clear], atol=1e-3)
    np.testing.assert_allclose(image.ravel()[is_clear], shades[is_clear], atol=1e-3)


def test_ray_caster(run):
    results = [
        run("ray_caster", "image hits", width=41, height=29, layout=layout, scene_layout=layout)
        for layout in LAYOUTS
    ]
    printed, image, hits = results[0]
    assert printed.startswith("10368 triangles") and "101 of 101 rays agree" in printed
    assert_as_brute_force(image, hits, 72)
    for _, other_image, other_hits in results[1:]:
        assert (other_image.tolist(), other_hits.tolist()) == (image.tolist(), hits.tolist())


@pytest.mark.parametrize("width, height, rings", [(80, 50, 72), (23, 31, 5), (30, 20, 150)])
def test_ray_caster_at_other_sizes(run, width, height, rings):
    _, image, hits = run("ray_caster", "image hits", width=width, height=height, rings=rings)
    assert_as_brute_force(image, hits, rings)
