import numpy as np

from reference import datasets
from reference.standardize import standardize


def groups(seed, places, size=4, d=2, spread=1.0, decimals=15):
    """Round groups, at these places along the first axis."""
    centres = np.outer(np.repeat(places, size), np.eye(d)[0])
    return np.random.default_rng(seed).normal(centres, spread).round(decimals)


def probes(rng):
    """Few, because each one costs ten runs of k-means for every candidate."""
    for seed, (places, ks) in enumerate(
        [
            ([0, 30], [3]),
            ([0, 30], [3, 2]),
            ([0, 30], [2, 3]),
            ([0, 30, 60], [4, 2, 3]),
            ([0, 30, 120], [2, 5]),
            ([0, 40, 130], [5, 2]),
            ([0, 30, 60, 200, 230, 260], [2, 4, 6]),
            ([0, 8, 200, 208], [4, 2]),
            ([0, 10, 20, 900, 910, 920], [2, 4, 6]),
            ([0, 30, 60], [3, 5, 2]),
        ]
    ):
        yield groups(rng, places, size=2, d=1 + seed % 2, spread=0.6, decimals=1), ks, seed
    yield np.array([[x, y] for x in (0.0, 1, 300, 301, 600, 601) for y in (0, 1)]), [3, 6], 0
