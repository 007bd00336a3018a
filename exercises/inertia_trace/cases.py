from itertools import count

import numpy as np

from reference import datasets
from reference.lloyd import random_rows


def cloud(seed, n, d, decimals=15):
    return np.random.default_rng(seed).normal(2, 3, (n, d)).round(decimals)


def long_tail(seed, n=400):
    """The borders creep along it, a few points in each round."""
    return np.random.default_rng(seed).exponential(30, (n, 1))


def emptying(scale=1.0, offset=0.0):
    """From the first three points, the middle cluster loses one member to each neighbour."""
    X = np.array([[0], [1], [10], [5.2], [5.8], [6.1], [6.3]]) * scale + offset
    starts = (random_rows(np.arange(len(X)), 3, np.random.default_rng(seed)) for seed in count())
    return X, 3, next(seed for seed, rows in enumerate(starts) if rows.max() == 2)


def probes(rng):
    sizes = [(2, 1, 1), (3, 2, 1), (3, 1, 2), (5, 1, 2), (5, 2, 2), (6, 3, 3), (8, 2, 3), (9, 1, 3)]
    sizes += [(12, 2, 2), (14, 4, 3), (20, 2, 4), (25, 3, 3), (30, 2, 17)]
    for seed, (n, d, k) in enumerate(sizes, start=1):
        yield cloud(rng, n, d, decimals=1), k, seed
    for n in (7, 10):
        yield cloud(rng, n, 2, decimals=1), 3, 0
        yield np.repeat(cloud(rng, n, 2, decimals=1), 2, axis=0)[1:], 2, n
        yield cloud(rng, n, 2, decimals=1) * 1e9, 2, n
        yield cloud(rng, n, 2, decimals=1) + 500, 2, n
    for offset in (0, 0.3, -6, 20):
        yield emptying(offset=offset)
    for seed, shrink in [(1, 25_000), (2, 5000), (3, 10_000)]:
        yield long_tail(seed, n=40) / shrink, 3, seed
    for seed in (3, 49):
        yield long_tail(seed), 7, seed
    yield datasets.four_blobs().X + 1, 8, 82
    yield cloud(rng, 1105, 1, decimals=3), 2, 1
