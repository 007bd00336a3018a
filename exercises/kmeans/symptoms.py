from itertools import accumulate

import numpy as np

from reference.distances import sqdist
from reference.lloyd import inertia
from reference.seeding import kpp_seeds


def _settled(X, labels):
    """Whether one more round would change nothing."""
    names = np.unique(labels)
    means = np.array([X[labels == name].mean(axis=0) for name in names])
    return np.array_equal(names[sqdist(X, means).argmin(axis=1)], labels)


def _near(value, other):
    return np.isclose(value, other, rtol=1e-3)


def large_values(returned, expected, X, k, seed):
    """Your function goes wrong only when the coordinates are large. Start each search for the
    smallest value from infinity, not from a big number."""
    return np.abs(X).max() > 1e6


def no_run_kept(returned, expected, X, k, seed):
    """You never keep a run, so your labels stay `None`. Start the lowest inertia so far from
    infinity, and keep a run when its inertia is lower."""
    return returned[0] is None


def centroids_returned(returned, expected, X, k, seed):
    """You return the centroids. Return the labels and the inertia, a single number."""
    return (k, X.shape[1]) in map(np.shape, returned)


def too_many_clusters(returned, expected, X, k, seed):
    """Your labels form more than k clusters. Draw exactly k centroids, the first included."""
    return None if returned is None else len(set(returned[0])) > k


def too_few_clusters(returned, expected, X, k, seed):
    """Your labels form fewer than k clusters. Draw k different centroids, and give each point to
    the nearest."""
    return True if returned is not None and len(set(returned[0])) < k else None


def labels_of_another_run(returned, expected, X, k, seed):
    """Your inertia is the best run's, but your labels are not. Keep the two together, and copy the
    labels if a later run writes into the same array."""
    return _near(returned[1], expected[1])


def rescaled(returned, expected, X, k, seed):
    """You rescale the columns before clustering. Cluster `X` as it is given."""
    raw, scaled = (inertia(each, returned[0]) for each in (X, X / X.std(axis=0)))
    return None if _near(raw, scaled) else _near(returned[1], scaled)


def stops_early(returned, expected, X, k, seed):
    """Your runs stop before they settle: some points are nearer to another cluster's mean than to
    their own. Check the stopping rule, and that the centroids really move."""
    return None if _settled(X, returned[0]) else True


def inertia_only(returned, expected, X, k, seed):
    """The inertia that you return is not that of your labels. It is the sum, over all points, of
    the squared distance to the mean of the point's own cluster."""
    return not _near(returned[1], inertia(X, returned[0]))


def poor_starts(returned, expected, X, k, seed):
    """You miss groups that lie so far apart that nearly every k-means++ start finds them all, so
    check your starts. Draw each centroid with a chance in proportion to the squared distance to the
    nearest of all those already chosen."""
    if not _settled(X, returned[0]) or _near(inertia(X, returned[0]), expected[1]):
        return None
    rng = np.random.default_rng(0)
    starts = (sqdist(kpp_seeds(X, k, rng), X).argmin(axis=1) for _ in range(20))
    misses = (len(set(expected[0][rows])) < k for rows in starts)
    # Where a good start can miss too, a failure says nothing of the starts.
    return None if any(total > 2 for total in accumulate(misses)) else True


def local_minimum(returned, expected, X, k, seed):
    """Your clustering has settled, but in a local minimum. Make about ten runs, each from a
    different k-means++ start, and keep the one with the lowest inertia."""
    labels, reported = returned
    honest = len(set(labels)) <= k and _near(reported, inertia(X, labels))
    return honest and (_settled(X, labels) or None)
