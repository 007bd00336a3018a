import numpy as np

from reference.distances import sqdist
from reference.lloyd import inertia, random_rows, rounds


def _rounds(X, k, seed):
    return list(rounds(X, random_rows(X, k, np.random.default_rng(seed))))


def _same(labels, others):
    pairs = set(zip(np.ravel(labels).tolist(), others.tolist(), strict=True))
    return len(pairs) == len(np.unique(labels)) == len(np.unique(others))


def empty_cluster(returned, expected, X, k, seed):
    """Your function goes wrong only in runs where a cluster loses all its points. Such a cluster
    must keep its centroid exactly where it was, and stay in the running."""
    return any(len(np.unique(step.labels)) < k for step in _rounds(X, k, seed))


def one_cluster(returned, expected, X, k, seed):
    """Your function goes wrong only when k is 1. Even then the centroid must move to the mean
    before the loop stops."""
    return k == 1


def seed_zero(returned, expected, X, k, seed):
    """Your function goes wrong only when the seed is 0. Zero is a seed like any other, although
    `if seed` and `seed or …` treat it as missing."""
    return seed == 0


def inertia_only(returned, expected, X, k, seed):
    """Your clusters are right, but the inertia is not. It is the sum, over all points, of the
    squared distance to the point's own final centroid."""
    return _same(returned[0], expected[0])


def stops_early(returned, expected, X, k, seed):
    """Your loop follows the right path, but stops while points are still changing clusters. Check
    your stopping rule, and the limit on the number of rounds."""
    return any(_same(returned[0], step.labels) for step in _rounds(X, k, seed))


def another_start(returned, expected, X, k, seed):
    """Your loop converges, but to another clustering than the one that the given start leads to.
    Start from exactly the rows in the statement, and run once."""
    _, labels = np.unique(returned[0], return_inverse=True)
    means = np.array([X[labels == j].mean(axis=0) for j in range(labels.max() + 1)])
    settled = (sqdist(X, means).argmin(axis=1) == labels).all()
    return np.isclose(returned[1], inertia(X, labels)) and (settled or np.ptp(X) < 1)


def two_columns_assumed(returned, expected, X, k, seed):
    """Your function is right in two dimensions, and goes wrong only in others. It must use all d
    columns, however many there are."""
    return X.shape[1] != 2


def repeated_points(returned, expected, X, k, seed):
    """Your function goes wrong only when points repeat. Every copy counts, in the start, the means
    and the inertia."""
    return len(np.unique(X, axis=0)) < len(X)


def many_points(returned, expected, X, k, seed):
    """Your function is right on small inputs, and goes wrong only on large ones. Every point must
    count in every round."""
    return len(X) > 100
