import numpy as np

from reference.lloyd import inertia


def valid(X, k, seed):
    if not (X.ndim == 2 and np.isfinite(X).all() and 1 <= k <= len(np.unique(X, axis=0))):
        return "`X` must hold finite numbers, in at least `k` distinct rows, and `k` be at least 1."
    return None


def check(returned, expected, X, k, seed):
    """Your labels must form at most k clusters, with an inertia within 1% of the best known. The
    inertia that you return must be theirs, to within 0.1%."""
    labels, reported = returned
    if (labels % 1).any():
        return "Labels must be whole numbers."
    if (clusters := len(np.unique(labels))) > k:
        return f"Your labels form {clusters} clusters, but k is {k}."
    actual, best, rounding = inertia(X, labels), expected[1], 1e-13 * (X**2).sum()
    if actual > 1.01 * best + rounding:
        return f"Your labels have an inertia of {actual:.6g}, but {best:.6g} is possible."
    if abs(reported - actual) > 1e-3 * actual + rounding:
        return f"You return an inertia of {reported:.6g}, but that of your labels is {actual:.6g}."
    return None
