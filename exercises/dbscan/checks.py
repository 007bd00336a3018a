import numpy as np

from reference.dbscan import NOISE
from reference.distances import sqdist


def valid(X, eps, min_samples):
    if not (X.ndim == 2 and X.size and np.isfinite(X).all() and eps > 0 and min_samples >= 1):
        return "`X` must hold finite numbers, `eps` be positive, and `min_samples` at least 1."
    exact = not (X % 1).any() and eps % 1 == 0 and np.abs(X).max() < 1e6
    if not exact and (abs(sqdist(X, X) - eps**2) <= 1e-14 * (X**2).max()).any():
        return (
            "Two points are almost exactly `eps` apart, so rounding decides if they are neighbours."
        )
    return None


def check(returned, expected, X, eps, min_samples):
    """Noise must be −1, and the core points grouped as expected, in any numbering. A border point
    may join the cluster of any of its core neighbours."""
    if (returned % 1).any():
        return "Labels must be whole numbers."
    near = sqdist(X, X) <= eps**2
    core = near.sum(axis=1) >= min_samples
    together, should_be = returned[:, None] == returned, expected[:, None] == expected
    noise, both_core = expected == NOISE, np.outer(core, core)
    split, joined = both_core & should_be & ~together, both_core & together & ~should_be
    unowned = ~noise & ~(near & core & together).any(axis=1)
    faults = {
        "Row {} is noise, but you do not label it −1.": noise & (returned != NOISE),
        "Row {} belongs to a cluster, but you label it noise.": ~noise & (returned == NOISE),
        "The core points in rows {} and {} are connected, but you separate them.": split,
        "The core points in rows {} and {} are not connected, but you join them.": joined,
        "The border point in row {} is in the cluster of none of its core neighbours.": unowned,
    }
    found = (text.format(*np.argwhere(where)[0]) for text, where in faults.items() if where.any())
    return next(found, None)
