import numpy as np

from reference import datasets


def points(seed, n, k, d, scale=1.0, offset=0.0, decimals=15):
    rng = np.random.default_rng(seed)
    return [rng.uniform(-5, 9, (rows, d)).round(decimals) * scale + offset for rows in (n, k)]


def probes(rng):
    sizes = [(1, 1, 1), (1, 3, 2), (1, 2, 1), (2, 1, 2), (3, 2, 1), (3, 3, 3), (2, 5, 2), (5, 3, 2)]
    for n, k, d in [*sizes, (7, 4, 3), (9, 2, 2), (12, 4, 2), (16, 5, 3), (21, 6, 4), (30, 5, 2)]:
        yield tuple(points(rng, n, k, d, decimals=1))
    for n in (5, 9, 12):
        for change in ({"scale": 1e-5}, {"scale": 1e20}, {"offset": 50_000}):
            yield tuple(points(rng, n, 3, 2, decimals=1, **change))
    for n, k in [(301, 3), (1024, 2), (1103, 3), (10_009, 2), (12, 300), (15, 400)]:
        yield tuple(points(rng, n, k, 1, decimals=6))
