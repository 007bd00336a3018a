"""k-means++: starting centroids that tend to lie far apart."""

import numpy as np

from reference.arrays import Floats
from reference.distances import sqdist


def kpp_weights(X: Floats, chosen: Floats) -> Floats:
    """Each row's chance of being drawn next, given the (j, d) rows already `chosen`."""
    nearest: Floats = sqdist(X, chosen).min(axis=1)
    return nearest / float(nearest.sum())


def kpp_seeds(X: Floats, k: int, rng: np.random.Generator) -> Floats:
    """k rows of `X` in the order drawn. `X` must have at least k distinct rows."""
    drawn = [int(rng.integers(len(X)))]
    while len(drawn) < k:
        drawn.append(int(rng.choice(len(X), p=kpp_weights(X, X[drawn]))))
    return X[drawn]
