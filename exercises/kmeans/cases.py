import numpy as np

from reference import datasets
from reference.standardize import standardize


def groups(seed, k, size, d=2, gap=9.0, decimals=15):
    """k round groups on a grid, near enough that one k-means++ start sometimes misses one."""
    rng = np.random.default_rng(seed)
    side = np.ceil(k ** (1 / d)).astype(int)
    centres = gap * np.column_stack(np.unravel_index(np.arange(k), [side] * d))
    return rng.normal(rng.permutation(np.repeat(centres, size, axis=0))).round(decimals)


def probes(rng):
    for n, k in [(1, 1), (3, 1), (3, 3)]:
        yield groups(rng, n, size=1, decimals=1), k, 0
    yield groups(20, k=3, size=2, d=3, decimals=1) * 1e9, 3, 1
    yield groups(29, k=2, size=3, decimals=1) * 1e9, 2, 2
    yield np.repeat(groups(21, k=2, size=2, d=1, decimals=1), 2, axis=0) + 500, 2, 0
    for seed, gap in enumerate([3.4, 3.5, 3.6], start=1):
        yield groups(1, k=4, size=25, gap=gap, decimals=1), 4, seed
    for seed in (26, 27, 28):
        yield groups(seed, k=6, size=[14, 1, 1, 1, 1, 1], gap=60, decimals=1), 6, seed
    for seed in (31, 32, 33, 34):
        yield groups(seed, k=9, size=[4, 1, 1] * 3, gap=200, decimals=1), 9, seed
    # As among the cases, these seeds make the reference's first or last run miss.
    yield np.array([[0.0, 0], [0, 2], [3, 0], [3, 2]]), 2, 7
    yield np.array([[1.0, 1], [4, 1], [1, 5], [4, 5]]), 2, 10
    yield np.array([[0.0, 0], [0, 2], [3, 0], [3, 2]]), 2, 60
    yield np.array([[5.0, 1], [5, 5], [11, 1], [11, 5]]), 2, 60
    yield groups(21, k=4, size=3, gap=8, decimals=1), 4, 1
    yield groups(22, k=4, size=3, gap=8, decimals=1), 4, 5
    for seed in (59, 184):
        yield groups(seed, k=4, size=3, gap=7, decimals=1), 4, 42
    yield groups(23, k=4, size=6, gap=7, decimals=1), 4, 23
    yield groups(24, k=6, size=3, gap=12, decimals=1), 6, 18
    yield groups(25, k=9, size=2, gap=18, decimals=1), 9, 1
