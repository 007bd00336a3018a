import numpy as np


def cloud(seed, n, d, decimals=15):
    return np.random.default_rng(seed).normal(0, 3, (n, d)).round(decimals)


def mostly_equal(seed, n, distinct, decimals=15):
    """Copies of one row, and then a single copy of each of the others."""
    rows = cloud(seed, distinct, 2, decimals)
    return np.repeat(rows, [n - distinct + 1] + [1] * (distinct - 1), axis=0)


def tight_groups(seed, groups, size):
    """Forgetting any seed, however late, soon draws a second one from its group."""
    rows = np.repeat(cloud(seed, groups, 2, decimals=1), size, axis=0)
    return rows + np.arange(len(rows))[:, None] % size * 1e-6


def probes(rng):
    inputs = [
        # These have few outcomes, so they are sampled. Each separates other mistakes.
        (np.array([[3.9, -0.7, 1.6], [1.3, -0.7, 2.6], [-2.2, 3.5, -3.7], [-4.1, -0.7, 0.9]]), 3),
        (np.repeat([[1.0, 0, 0], [2, 1, 1], [1, 0, 3]], [3, 1, 2], axis=0), 2),
        (np.array([[0.0], [1], [20]]) * 1e-5, 2),
        (np.repeat([[0.0], [1], [-4]], [19, 6, 1], axis=0) + 4000, 2),
        (cloud(rng, 1, 2, decimals=1), 1),
        (cloud(rng, 8, 1, decimals=2), 8),
        (cloud(rng, 9, 9, decimals=1), 9),
        (cloud(rng, 20, 2, decimals=1), 7),
        (cloud(rng, 20, 2, decimals=1), 7),
        (cloud(rng, 20, 2, decimals=1) * 1e-5, 5),
        (cloud(rng, 20, 2, decimals=1) * 1e20, 5),
        (tight_groups(1, 10, 4), 10),
        (tight_groups(2, 12, 12), 12),
        (tight_groups(3, 14, 9), 14),
        (tight_groups(4, 20, 7), 20),
        (mostly_equal(rng, 301, 4, decimals=1), 4),
        (mostly_equal(rng, 1101, 5, decimals=1), 5),
        (mostly_equal(rng, 1201, 3, decimals=1), 3),
    ]
    for seed, (X, k) in enumerate(inputs, start=100):
        yield X, k, np.random.default_rng(seed)
