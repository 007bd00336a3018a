import numpy as np

from reference.distances import sqdist


def valid(X, k, rng):
    if not (X.size and np.isfinite(X).all() and 1 <= k <= len(set(map(tuple, X.tolist())))):
        return "`X` must hold finite numbers, and `k` be from 1 to its number of distinct rows."
    return None


def check(returned, expected, X, k, rng):
    """What every draw must satisfy. The sampled cases test the probabilities."""
    gaps = np.abs(returned[:, None] - X).max(axis=2)
    if (gaps.min(axis=1) > 1e-9 * np.abs(X).max()).any():
        return "Every seed must be one of the rows of `X`."
    if len(set(gaps.argmin(axis=1).tolist())) < k:
        return "The same point was drawn twice, although its distance from itself is 0."
    weights = np.minimum.accumulate(sqdist(X, returned), axis=1)[:, :-1]
    if (weights[gaps.argmin(axis=1)[1:]].diagonal() < 1e-9 * weights.mean(axis=0)).any():
        return "A seed lies so near an earlier one that it should practically never be drawn."
    return None
