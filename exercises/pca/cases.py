import numpy as np

from reference import datasets
from reference.standardize import standardize


def tilted(seed, n, d, decimals=15):
    """Points off the origin, whose spread halves from one slanting direction to the next."""
    rng = np.random.default_rng(seed)
    draws = rng.normal(size=(n, d))
    left, spreads, right = np.linalg.svd(draws - draws.mean(axis=0), full_matrices=False)
    X = left * (12 / 2 ** np.arange(len(spreads))) @ right
    return (X + rng.normal(2, 3, d)).round(decimals)


def probes(rng):
    sizes = [(2, 1, 1), (3, 1, 1), (2, 2, 1), (3, 2, 1), (3, 2, 2), (3, 3, 2), (4, 3, 1), (4, 3, 3)]
    sizes += [(3, 5, 2), (2, 4, 1), (4, 4, 2), (5, 3, 2), (6, 4, 3), (7, 5, 5), (8, 3, 2)]
    for n, d, m in [*sizes, (9, 4, 4), (10, 2, 2), (1101, 2, 1), (1105, 2, 1)]:
        yield tilted(rng, n, d, decimals=2 if n > 100 else 1), m
    for n in (4, 6):
        X = tilted(rng, n, 3, decimals=1)
        yield np.insert(X, 0, 40, axis=1), 2
        yield X[:, [0, 1, 1]], 2
        yield X[[0, 0, *range(n)]], 2
        yield X * [1, 0.2, 8], 2
        yield X * 1e-4, 2
        yield X * 1e20, 2
        yield X + 5000, 2
