import numpy as np


def points(seed, n, k, d, scale=1.0, offset=0.0, decimals=15):
    rows = np.random.default_rng(seed).normal(0, 2, (n + k, d)).round(decimals) * scale + offset
    return rows[:n], rows[n:]


def coinciding(seed, n, d, decimals=15):
    X, _ = points(seed, n, 0, d, decimals=decimals)
    X[1], X[2] = X[0], 0
    return X, X[[0, 2, 0, -1]]


def probes(rng):
    small = [(2, 1, 1), (1, 2, 2), (1, 1, 2), (2, 2, 2), (2, 2, 2), (3, 2, 2), (3, 2, 2), (2, 3, 3)]
    small += [
        (3, 3, 3),
        (3, 3, 2),
        (3, 2, 1),
        (4, 3, 1),
        (1, 3, 4),
        (4, 1, 3),
        (5, 4, 6),
        (4, 2, 4),
    ]
    for n, k, d in small:
        yield points(rng, n, k, d, decimals=1)
    for n in (4, 5):
        yield points(rng, n, 3, 2)
        yield points(rng, 1, 1, n - 3, decimals=1)
        yield coinciding(rng, n, 2, decimals=1)
        yield (points(rng, n, 0, 2, decimals=1)[0],) * 2
        yield points(rng, n, 2, 2, scale=1e-4, decimals=1)
        yield points(rng, n, 2, 2, scale=2e-5, decimals=1)
        yield points(rng, n, 2, 2, scale=10.0 ** (16 + n), decimals=1)
        yield points(rng, n, 2, 2, offset=3000, decimals=2)
    for n, k, d in [
        (301, 2, 2),
        (1101, 2, 2),
        (4111, 2, 2),
        (4127, 1, 1),
        (2, 301, 2),
        (2, 1101, 2),
        (1, 1103, 1),
        (2, 2, 523),
        (1, 2, 541),
    ]:
        yield points(rng, n, k, d, decimals=1)
