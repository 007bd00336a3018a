import numpy as np

from reference import datasets


def start(seed, n, k, d, scale=1.0, offset=0.0, decimals=15):
    """Points with no clusters in them, so that many lie near a border, and centroids among them."""
    rng = np.random.default_rng(seed)
    return tuple(rng.normal(1, 3, (rows, d)).round(decimals) * scale + offset for rows in (n, k))


def stranded(seed, n, empty, decimals=15):
    """One of three centroids is too far away to win a point."""
    X, _ = start(seed, n, 0, 2, decimals=decimals)
    return X, np.insert(X[:2] + 0.5, empty, [40.5, -25], axis=0)


def repeated(seed, n, decimals=15):
    X, _ = start(seed, n, 0, 2, decimals=decimals)
    X[0] = 0
    return np.repeat(X, 3 - np.arange(n) % 3, axis=0), X[:3]


def around_origin(seed, n, decimals=15):
    """The second cluster holds nothing but zeros, and yet is not empty."""
    X, C = start(seed, n, 1, 2, offset=30, decimals=decimals)
    X[-1] = 0
    return X, np.vstack([C, [1, -2]])


def probes(rng):
    sizes = [(1, 1, 1), (1, 2, 2), (2, 1, 2), (3, 1, 3), (3, 3, 3), (4, 2, 1), (6, 2, 1), (2, 5, 2)]
    sizes += [(5, 2, 2), (8, 2, 2), (9, 2, 3), (12, 3, 2), (14, 3, 4), (20, 4, 3), (25, 3, 2)]
    for n, k, d in [*sizes, (30, 4, 2), (1103, 2, 1), (2060, 2, 1), (6, 290, 2), (9, 300, 1)]:
        yield start(rng, n, k, d, decimals=2 if max(n, k) > 100 else 1)
    for empty in range(3):
        yield stranded(rng, 4, empty, decimals=1)
        yield stranded(rng, 7, empty, decimals=1)
    for n in (6, 9, 14):
        yield around_origin(rng, n // 3, decimals=1)
        yield repeated(rng, n, decimals=1)
        yield start(rng, n, 2, 2, scale=1e-5, decimals=1)
        yield start(rng, n, 2, 2, scale=1e20, decimals=1)
        yield start(rng, n, 2, 2, offset=20_000, decimals=1)
