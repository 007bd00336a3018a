"""Squared Euclidean distances."""

import numpy as np

from reference.arrays import Floats


def sqdist(X: Floats, C: Floats) -> Floats:
    """The (n, k) squared distances from each row of `X` (n, d) to each row of `C` (k, d)."""
    differences = X[:, np.newaxis, :] - C[np.newaxis, :, :]  # (n, k, d)
    # Squares and sums over d in one pass: the same as (differences**2).sum(axis=2).
    distances: Floats = np.einsum("nkd,nkd->nk", differences, differences)
    return distances
