import numpy as np

from reference.distances import sqdist
from reference.lloyd import random_rows, rounds


def valid(X, k, seed):
    if not (X.ndim == 2 and np.isfinite(X).all() and 1 <= k < len(X) and seed >= 0):
        return "`X` must hold finite numbers, `k` must be from 1 to n − 1, and `seed` at least 0."
    for step in rounds(X, random_rows(X, k, np.random.default_rng(seed))):
        if (np.diff(np.sort(sqdist(X, step.before))[:, :2]) <= 1e-11 * (X**2).max()).any():
            return "A point is equally near to two centroids in this run, so the trace can vary."
    return None
