import numpy as np

from reference.distances import sqdist
from reference.lloyd import cost, inertia, random_rows, rounds


def _rounds(X, k, seed):
    return list(rounds(X, random_rows(X, k, np.random.default_rng(seed))))


def _same(labels, others):
    pairs = set(zip(np.ravel(labels).tolist(), others.tolist(), strict=True))
    return len(pairs) == len(np.unique(labels)) == len(np.unique(others))


def _settled(X, labels):
    names = np.unique(labels)
    means = np.array([X[labels == name].mean(axis=0) for name in names])
    return (names[sqdist(X, means).argmin(axis=1)] == labels).all()


def _stops(returned, X, k, seed):
    """The rounds, from 1, after which a right run would have this result."""
    for number, (before, labels, after) in enumerate(_rounds(X, k, seed), start=1):
        nearest = (labels, sqdist(X, after).argmin(axis=1))
        costs = [cost(X, each, C) for each in nearest for C in (before, after)]
        if np.isclose(returned[1], costs, atol=0).any() and any(
            _same(returned[0], each) for each in nearest
        ):
            yield number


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


def many_clusters(returned, expected, X, k, seed):
    """Your function goes wrong only with more than 100 clusters. Check that your labels have a
    type that can count that far."""
    return k > 100


def centroids_returned(returned, expected, X, k, seed):
    """Your second value is the centroids. It should be the inertia, a single number."""
    return np.shape(returned[1]) == (k, X.shape[1])


def far_from_origin(returned, expected, X, k, seed):
    """Your function is nearly right, but loses digits on data far from the origin. Keep everything
    in float64."""
    return abs(X.mean()) > 100 * X.std() and np.isclose(returned[1], expected[1], rtol=0.05)


def inertia_only(returned, expected, X, k, seed):
    """Your clusters are right, but the inertia is not. Check that every centroid ends at the
    mean of its cluster, and that you add up each point's squared distance to its own centroid."""
    return _same(returned[0], expected[0])


def rows_reordered(returned, expected, X, k, seed):
    """Your inertia is right, but your labels do not match the rows. Label i belongs to row i of `X`
    as it is given: if you sort or group the points, put the labels back in that order."""
    sizes = [sorted(np.unique(each[0], return_counts=True)[1]) for each in (returned, expected)]
    return np.isclose(returned[1], expected[1], atol=0) and sizes[0] == sizes[1]


def too_few_rounds(returned, expected, X, k, seed):
    """Your loop follows the right path, but gives up on long runs while points are still changing
    clusters. Allow it 300 rounds."""
    return any(n in (10, 15, 20, 25, 30, 40, 50, 100) for n in _stops(returned, X, k, seed))


def stops_early(returned, expected, X, k, seed):
    """Your loop follows the right path, but stops while points are still changing clusters. Check
    your stopping rule, and the limit on the number of rounds."""
    return any(_stops(returned, X, k, seed))


def two_columns_assumed(returned, expected, X, k, seed):
    """Your function is right in two dimensions, and goes wrong only in others. It must use all d
    columns, however many there are."""
    return X.shape[1] != 2 and np.ptp(X) > 1


def one_label(returned, expected, X, k, seed):
    """All your points end in one cluster. In the search for a point's nearest centroid, start from
    infinity, and remember each better distance as well as its centroid."""
    return None if k == 1 or np.ptp(X) > 1000 else len(np.unique(returned[0])) == 1


def another_start(returned, expected, X, k, seed):
    """Your loop converges, but along another path, to another clustering. Start from exactly the
    rows in the statement, run once, and assign every point before you move any centroid."""
    consistent = np.isclose(returned[1], inertia(X, returned[0]))
    # In tiny units the loop may rightly stop before the labels settle.
    return consistent and (_settled(X, returned[0]) or np.ptp(X) < 1)


def rescaled(returned, expected, X, k, seed):
    """You rescale the columns before clustering. Cluster `X` as it is given."""
    if len(X) < 4 or k == len(X):
        return None
    labels = np.ravel(returned[0])
    spreads = (X.std(axis=0), np.ptp(X, axis=0))
    return any(np.isclose(returned[1], inertia(X / s, labels), rtol=1e-4) for s in spreads)


def centroids_not_means(returned, expected, X, k, seed):
    """Your inertia is higher than your own labels would give, so it is not measured from the mean
    of each cluster. Check the update: every centroid must end at the plain mean of its points."""
    excess = returned[1] - inertia(X, np.ravel(returned[0]))
    return None if abs(excess) <= 1e-6 * returned[1] else excess > 0


def repeated_points(returned, expected, X, k, seed):
    """Your function goes wrong only when points repeat. Every copy counts, in the start, the means
    and the inertia."""
    return len(np.unique(X, axis=0)) < len(X)


def many_points(returned, expected, X, k, seed):
    """Your function is right on small inputs, and goes wrong only on large ones. Every point must
    count in every round."""
    return len(X) > 100


def large_distances(returned, expected, X, k, seed):
    """Your function goes wrong only when points lie far apart. Start a search for the nearest
    centroid from infinity, not from a big number, and keep everything in float64."""
    return np.ptp(X, axis=0).max() > 1000


def not_nearest(returned, expected, X, k, seed):
    """Your means and inertia fit your labels, but some points are not with their nearest centroid.
    Assign by Euclidean distance over all the columns, and repeat until nothing changes."""
    if _settled(X, returned[0]):
        return None
    return np.isclose(returned[1], inertia(X, returned[0]))


def far_centroids(returned, expected, X, k, seed):
    """Your clusters are looser than after one right round, so points are not going to their
    nearest centroid. Each takes the position of its smallest squared distance, over all columns."""
    first = inertia(X, _rounds(X, k, seed)[0].labels)
    return True if inertia(X, np.ravel(returned[0])) > 1.01 * first else None
