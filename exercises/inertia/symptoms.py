from itertools import product

import numpy as np

from reference.distances import sqdist


def _means(X, labels):
    return np.array([X[labels == name].mean(axis=0) for name in np.unique(labels)])


def _deviations(X, labels):
    """For each cluster, its points less their mean."""
    return [X[labels == name] - X[labels == name].mean(axis=0) for name in np.unique(labels)]


def _shares(X, labels):
    """The size and the inertia of each cluster."""
    return np.transpose([(len(S), (S**2).sum()) for S in _deviations(X, labels)])


def _among(returned, values):
    return np.ndim(returned) == 0 and np.isclose(returned, values, atol=0).any()


def shares_not_added(returned, expected, X, labels):
    """Your value for each cluster is right. Return their sum, as one number."""
    _, shares = _shares(X, labels)
    return np.allclose(returned, shares if np.ndim(returned) else shares.mean(), atol=0)


def one_cluster_only(returned, expected, X, labels):
    """Only one cluster counts in your result. Is your `return` inside the loop, or the total set to
    0 there?"""
    shares = _shares(X, labels)[1]
    # Of two clusters, one may as well have been left out for its label.
    return _among(returned, shares) and (len(shares) > 2 or labels.min() >= 0 or None)


def clusters_repeated(returned, expected, X, labels):
    """You count each cluster once for every point in it. Visit each different label once, and
    measure its points from their mean."""
    sizes, shares = _shares(X, labels)
    return _among(returned, [sizes @ shares, 2 * sizes @ shares])


def averaged(returned, expected, X, labels):
    """You take a mean of the squares somewhere. Add them up, over the columns, the points and the
    clusters alike."""
    sizes, shares = _shares(X, labels)
    totals = [expected, (shares / sizes).sum()]
    return _among(returned, np.divide.outer(totals, [1, X.shape[1], X.size, len(sizes)]))


def squared_after_adding(returned, expected, X, labels):
    """You add up first and square afterwards. Square each difference, and then add."""
    clusters = _deviations(X, labels)
    lengths = np.array([np.linalg.norm(S, axis=1).sum() for S in clusters])
    rows = np.vstack(clusters)
    sums = (lengths, lengths.sum(), rows.sum(axis=1), np.abs(rows).sum(axis=1))
    return _among(returned, [(each**2).sum() for each in sums])


def squared_again(returned, expected, X, labels):
    """You square distances that are squared already, as those of `sqdist` are."""
    return _among(returned, ((np.vstack(_deviations(X, labels)) ** 2).sum(axis=1) ** 2).sum())


def root_of_each_share(returned, expected, X, labels):
    """You add up the square root of each cluster's sum, which is what `norm` gives. Inertia has no
    root."""
    return _among(returned, np.sqrt(_shares(X, labels)[1]).sum())


def all_means(returned, expected, X, labels):
    """You measure each point from the mean of every cluster. Only its own counts."""
    return _among(returned, sqdist(X, _means(X, labels)).sum())


def mean_along_rows(returned, expected, X, labels):
    """You average each point's own coordinates. A cluster's mean averages over its points: check
    the axis."""
    return np.isclose(returned, X.var(axis=1).sum() * X.shape[1], atol=1e-12)


def sample_variance(returned, expected, X, labels):
    """You divide by one less than a cluster's size, as a sample variance does. Inertia has no such
    correction."""
    sizes, shares = _shares(X, labels)
    if sizes.min() == 1:
        return None
    return np.isclose(returned, (shares * sizes / (sizes - 1)).sum(), atol=0)


def matrix_norm(returned, expected, X, labels):
    """You take `norm(…, 2)` of a matrix. That is its largest singular value, not the root of the
    sum of squares."""
    clusters = _deviations(X, labels)
    ways = (clusters, [np.vstack(clusters)])
    return _among(returned, [sum(np.linalg.norm(S, 2) ** 2 for S in way) for way in ways])


def wrong_centre(returned, expected, X, labels):
    """You measure from something other than each cluster's mean. That is the sum of the cluster's
    points, divided by how many it has."""
    clusters = [X[labels == name] for name in np.unique(labels)]

    def totals(S):
        counts = (1, *X.shape, len(clusters), len(S) + 1, S.size)
        centres = [0, S[0], S[-1], *(S.sum(axis=0) / count for count in counts)]
        return np.array([((S - centre) ** 2).sum() for centre in centres])

    return _among(returned, sum(map(totals, clusters)))


def one_mean_for_all(returned, expected, X, labels):
    """You measure every point from the mean of one cluster. Each has its own cluster's."""
    return _among(returned, sqdist(X, _means(X, labels)).sum(axis=0))


def one_point_only(returned, expected, X, labels):
    """Only one point counts in your result. Each must add to the total, and `return` come last."""
    squares = (np.vstack(_deviations(X, labels)) ** 2).sum(axis=1)
    return _among(returned, squares) and (returned > 0 or None)


def columns_not_added(returned, expected, X, labels):
    """You do not add up over all d columns. A squared distance has a term for each."""
    columns = (np.vstack(_deviations(X, labels)) ** 2).sum(axis=0)
    if np.ndim(returned):
        return np.allclose(returned, columns, atol=0)
    return X.shape[1] > 1 and _among(returned, [*columns, *columns.cumsum()[:-1]])


def deviations_not_variances(returned, expected, X, labels):
    """You use standard deviations, which are roots. Inertia adds up squares."""
    spreads = [(len(S), S.std(axis=0).sum()) for S in _deviations(X, labels)]
    return _among(returned, [np.prod(spreads, axis=1).sum(), np.sum(spreads, axis=0)[1]])


def negative_labels(returned, expected, X, labels):
    """Your function goes wrong only when a label is negative. Here −1 is a cluster like any other,
    and a negative label cannot be used as an index."""
    return labels.min() < 0


def labels_as_indices(returned, expected, X, labels):
    """Your function is right only when the labels run from 0 to k − 1. They can be any integers."""
    return labels.min() != 0 or labels.max() >= len(np.unique(labels))


def repeated_points(returned, expected, X, labels):
    """Your function goes wrong only when points repeat. Every copy counts, in the mean and in the
    sum."""
    return len(np.unique(X, axis=0)) < len(X) < 100


def lone_points(returned, expected, X, labels):
    """Your function goes wrong only when a point is alone in its cluster. It is its own mean, and
    adds 0."""
    return _shares(X, labels)[0].min() == 1


def two_columns_assumed(returned, expected, X, labels):
    """Your function is right in two dimensions, and goes wrong only in others. It must use all d
    columns, however many there are."""
    return X.shape[1] != 2


def clusters_left_out(returned, expected, X, labels):
    """Your sum leaves out whole clusters. Visit every label that occurs, the largest included."""
    shares = _shares(X, labels)[1]
    if len(shares) > 6 or returned == 0:
        return None
    return _among(returned, list(product((0, 1), repeat=len(shares))) @ shares)
