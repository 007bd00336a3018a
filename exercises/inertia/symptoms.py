import numpy as np

from reference.distances import sqdist
from reference.lloyd import inertia


def _shares(X, labels):
    """The size and the inertia of each cluster."""
    names, sizes = np.unique(labels, return_counts=True)
    return sizes, np.array([inertia(X[labels == name], labels[labels == name]) for name in names])


def shares_not_added(returned, expected, X, labels):
    """Your value for each cluster is right. Return their sum, as one number."""
    _, shares = _shares(X, labels)
    return np.allclose(returned, shares if np.ndim(returned) else shares.mean(), atol=0)


def first_cluster_only(returned, expected, X, labels):
    """Only the first cluster counts in your result. Is your `return` inside the loop?"""
    return np.isclose(returned, _shares(X, labels)[1][0], atol=0)


def all_means(returned, expected, X, labels):
    """You measure each point from the mean of every cluster. Only its own counts."""
    means = np.array([X[labels == name].mean(axis=0) for name in np.unique(labels)])
    return np.isclose(returned, sqdist(X, means).sum(), atol=0)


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
    """You take `norm(…, 2)` of a whole cluster. On a matrix that is the largest singular value, not
    the root of the sum of squares."""
    clusters = [X[labels == name] for name in np.unique(labels)]
    total = sum(np.linalg.norm(S - S.mean(axis=0), 2) ** 2 for S in clusters)
    return np.isclose(returned, total, atol=0)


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
