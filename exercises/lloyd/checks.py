import numpy as np

from reference.distances import sqdist
from reference.lloyd import random_rows, rounds


def valid(X, k, seed):
    if not (X.size and np.isfinite(X).all() and 1 <= k <= len(X) and seed >= 0):
        return "`X` must hold finite numbers, `k` must be from 1 to n, and `seed` at least 0."
    if k == 1:
        return None
    start = random_rows(X, k, np.random.default_rng(seed))
    distances = np.sort([sqdist(X, step.before) for step in rounds(X, start)])
    if (distances[..., 1] - distances[..., 0] <= 1e-11 * (X**2).max()).any():
        return "A point is equally near to two centroids in this run, so either label is right."
    return None
