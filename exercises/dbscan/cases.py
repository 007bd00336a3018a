import numpy as np

from reference import datasets
from reference.standardize import standardize


def scattered(seed, n, d, decimals=15):
    """Three groups with ragged edges, in which a quarter of the points stray far."""
    rng = np.random.default_rng(seed)
    centres = rng.normal(0, 4, (3, d))[rng.integers(3, size=n)]
    return rng.normal(centres, rng.choice([0.7, 0.7, 0.7, 3], (n, 1))).round(decimals)


def grid(seed, n, side):
    """Whole numbers, whose distances every method computes exactly."""
    cells = np.random.default_rng(seed).choice(side**2, n, replace=False)
    return np.column_stack(np.divmod(cells, side)).astype(float)


def bridged(seed, d):
    """With eps 1.5 and 4 samples, the point at 0 borders two clusters that must stay apart."""
    line = np.random.default_rng(seed).permutation([0, 1.4, 2, 2.3, 2.6, -1.3, -2, -2.3, -2.6])
    return np.pad(line[:, None], [(0, 0), (0, d - 1)])


def chain(seed, n):
    steps = np.random.default_rng(seed).permutation(n)
    return np.column_stack([steps, steps % 2 / 2])


def probes(rng):
    for n, least in [(1, 1), (1, 2), (2, 1), (2, 2), (3, 3), (3, 4)]:
        yield scattered(rng, n, 2, decimals=1), 20.05, least
    for n, d, eps in [(6, 1, 1.25), (8, 2, 1.75), (12, 3, 2.45)]:
        for least in (1, 2, 3, 4):
            yield scattered(rng, n, d, decimals=1), eps, least
    for n in (20, 30, 40):
        yield scattered(rng, n, 2, decimals=1), 0.85, 4
    for n in (6, 9):
        yield grid(rng, n, side=4), 1.0, 2
        yield bridged(rng, d=1 + n % 2), 1.5, 4
        yield chain(rng, n + 3), 1.5, 3
        yield np.repeat(scattered(rng, n, 2, decimals=1), np.arange(n) % 3 + 1, axis=0), 0.45, 3
        yield scattered(rng, n + 4, 2, decimals=1) * 1e-5, 1.25e-5, 3
        yield scattered(rng, n + 4, 2, decimals=1) + 20_000, 1.25, 3
    yield chain(rng, 290), 1.5, 3
    yield np.repeat(chain(rng, 135), 2, axis=0), 0.5, 2
