import numpy as np

from reference import datasets


def table(seed, n, d, decimals=15):
    """Skewed columns, each with its own mean and spread."""
    draws = np.random.default_rng(seed).exponential(size=(n, d))
    return (draws * np.resize([2, 50, -4], d) + np.resize([3, -20], d)).round(decimals)


def with_constant(seed, n, value, decimals=15):
    return np.insert(table(seed, n, 2, decimals), n % 3, value, axis=1)


def nearly_constant(seed, n, decimals=15):
    X = with_constant(seed, n, 4, decimals)
    X[n // 2, n % 3] = 5
    return X


def close_together(seed, n):
    """Whole numbers near a million. With n a power of two, even a one-pass variance is exact."""
    rng = np.random.default_rng(seed)
    return np.column_stack([rng.permutation(n) + 1e6, rng.permutation(n) ** 2])


def probes(rng):
    for n, d in [(1, 1), (1, 3), (2, 1), (2, 2), (3, 1), (3, 2), (3, 3), (2, 4), (4, 3), (7, 2)]:
        yield (table(rng, n, d, decimals=1),)
    for n, value in [(2, 0), (3, 0), (3, 5), (4, -2), (3, 0.1), (6, 0.7), (7, 0.1), (11, -3.3)]:
        yield (with_constant(rng, n, value, decimals=1),)
    for n in (4, 5):
        yield (np.full((n, 2), 3.0),)
        yield (nearly_constant(rng, n, decimals=1),)
        yield (table(rng, n, 1, decimals=1) * 1e-5,)
        yield (table(rng, n, 2, decimals=1) * 1e20,)
        yield (table(rng, n, 2, decimals=1) + 5000,)
    for n in (1103, 2055):
        yield (table(rng, n, 1, decimals=1),)
    for n in (2, 4, 8):
        yield (close_together(rng, n),)
