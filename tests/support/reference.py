"""Expected values, worked out without blockcl."""

import numpy as np

MASK = 2**64 - 1


def splitmix64(position):
    """The output at this position of the published generator, started from state 0."""
    z = (position + 1) * 0x9E3779B97F4A7C15 & MASK
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 & MASK
    z = (z ^ z >> 27) * 0x94D049BB133111EB & MASK
    return z ^ z >> 31


def random_ints(seed, count, low, high):
    start = seed % 2**32 << 32
    return np.array([low + splitmix64(start + i) % (high - low + 1) for i in range(count)])
