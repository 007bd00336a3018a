import numpy as np

from reference.distances import sqdist
from reference.silhouette import silhouette_samples


def _sizes(labels):
    return np.unique(labels, return_counts=True)[1]


def _allowed(labels):
    return 2 <= len(_sizes(labels)) < len(labels)


def scores_not_averaged(returned, expected, X, labels):
    """Your score for each point is right. Return their mean, as one number."""
    return np.shape(returned) == labels.shape and np.allclose(
        returned, silhouette_samples(X, labels)
    )


def one_cluster_accepted(returned, expected, X, labels):
    """Your scores are right, but you do not raise `ValueError` when there is only one cluster. With
    no other cluster, b does not exist."""
    return len(_sizes(labels)) == 1


def range_not_checked(returned, expected, X, labels):
    """Your scores are right, but you do not always raise `ValueError` when you should: unless the
    number of different labels is from 2 to n − 1."""
    return not _allowed(labels)


def range_too_narrow(returned, expected, X, labels):
    """You raise an error for an allowed number of clusters. Both 2 and n − 1 are allowed."""
    return returned is None and len(_sizes(labels)) in (2, len(labels) - 1) and len(labels) < 10


def lone_points(returned, expected, X, labels):
    """Your function goes wrong only when a point is alone in its cluster. That point scores 0 and
    counts in the mean, and its cluster can still be another point's nearest."""
    return 1 in _sizes(labels)


def zero_over_zero(returned, expected, X, labels):
    """Your function goes wrong only when a and b are both 0. Such a point scores 0, and counts in
    the mean."""
    coinciding = sqdist(X, X) == 0
    whole = np.array([coinciding[:, labels == label].all(axis=1) for label in np.unique(labels)])
    return (whole.sum(axis=0) > 1).any()


def repeated_points(returned, expected, X, labels):
    """Your function goes wrong only when points coincide. A distance of 0 to another point counts
    like any other: leave a point itself out by its position, not by its distance."""
    return len(np.unique(X, axis=0)) < len(X) and X.max() < 100


def negative_labels(returned, expected, X, labels):
    """Your function goes wrong only when a label is negative. Here −1 is a cluster like any other,
    and a negative label cannot be used as an index."""
    return labels.min() < 0


def labels_as_indices(returned, expected, X, labels):
    """Your function is right only when the labels run from 0 to k − 1. They can be any integers."""
    return not np.array_equal(np.unique(labels), np.arange(len(_sizes(labels))))


def root_of_negative(returned, expected, X, labels):
    """You return NaN for ordinary data. If you expand the square, rounding can leave a tiny negative
    number, whose root is NaN: clip it at 0."""
    return np.isnan(returned) and len(np.unique(X, axis=0)) == len(X) and (X % 1).any()


def tiny_values(returned, expected, X, labels):
    """Your function goes wrong only on data in tiny units. The score does not depend on the units,
    so test for exactly 0, and add no small constant."""
    return np.abs(X).max() < 1e-3


def negative_scores(returned, expected, X, labels):
    """Your function goes wrong only when some point is nearer to another cluster than to its own.
    That point's score is negative, and its denominator is a."""
    return (silhouette_samples(X, labels) < 0).any() and len(labels) > 2


def nearest_cluster(returned, expected, X, labels):
    """Your function is right for two clusters, and goes wrong only for more. For each point, b is
    the smallest of its mean distances to the other clusters, taken one cluster at a time."""
    return len(_sizes(labels)) > 2


def many_points(returned, expected, X, labels):
    """Your function is right on small inputs, and goes wrong only on large ones. Every point must
    count, and chunks of unequal size cannot simply be averaged."""
    return len(X) > 100
