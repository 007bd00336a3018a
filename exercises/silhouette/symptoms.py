from types import SimpleNamespace

import numpy as np

from reference.distances import sqdist
from reference.silhouette import silhouette_samples


def _sizes(labels):
    return np.unique(labels, return_counts=True)[1]


def _allowed(labels):
    return 2 <= len(_sizes(labels)) < len(labels)


def _terms(X, labels, D=None):
    """All that the usual variations on the score are made of."""
    _, own, sizes = np.unique(labels, return_inverse=True, return_counts=True)
    mine = own[:, None] == np.arange(len(sizes))
    D = np.sqrt(sqdist(X, X)) if D is None else D
    totals, to_centroids = D @ mine, np.sqrt(sqdist(X, mine.T @ X / sizes[:, None]))
    means = np.where(mine, np.nan, totals / sizes)
    a, b = totals[mine] / (sizes[own] - 1), np.nanmin(means, axis=1)
    return SimpleNamespace(
        D=D,
        own=own,
        mine=mine,
        sizes=sizes,
        totals=totals,
        to_centroids=to_centroids,
        a=a,
        b=b,
    )


def _score(a, b):
    return (b - a) / np.maximum(a, b)


def _among(returned, X, labels, variations):
    """Whether the result is the mean of one of the variations. No opinion on the edge cases."""
    if not _allowed(labels) or 1 in _sizes(labels) or len(np.unique(X, axis=0)) < len(X):
        return None
    if np.abs(X).max() > 1e9:
        return None
    return np.isclose(returned, list(map(np.mean, variations(_terms(X, labels)))), atol=1e-6).any()


def _measured_by(returned, X, labels, distances):
    """Whether the result is the right score for one of the other tables of distances."""

    def variations(t):
        others = (_terms(X, labels, D) for D in distances(t.D))
        return [np.nan_to_num(_score(other.a, other.b)) for other in others]

    # In tiny units, many different mistakes all give 0.
    return None if np.abs(X).max() < 1e-3 else _among(returned, X, labels, variations)


def wrong_average(returned, expected, X, labels):
    """Your scores for single points are right, but you do not return the mean of all n."""

    def variations(t):
        s = _score(t.a, t.b)
        weighted = np.average(s, weights=t.sizes[t.own])
        counts = (1, len(s) - 1, len(s), len(t.sizes))
        means = [part.sum() / count for part in (s, s[1:], s[:-1]) for count in counts]
        return [*means, np.median(s), s[-1], s[0], s.max(), s.min(), weighted]

    return _among(returned, X, labels, variations)


def rescaled(returned, expected, X, labels):
    """You rescale the columns first. Measure the distances in `X` as it is given."""
    if not _allowed(labels):
        return None
    spreads = (X.std(axis=0), np.ptp(X, axis=0))
    return any(np.isclose(returned, silhouette_samples(X / s, labels).mean()) for s in spreads)


def distances_rounded(returned, expected, X, labels):
    """Your distances lose their fractions. Keep them, and `X`, in arrays of floats: `zeros_like` on
    the labels, or `np.full` with 0, makes an array of integers."""
    whole = np.sqrt(sqdist(np.trunc(X), np.trunc(X)))
    return _measured_by(returned, X, labels, lambda D: [np.trunc(D), D.round(), whole])


def half_the_distances(returned, expected, X, labels):
    """You count each pair's distance for only one of its two points. It belongs to both."""
    return _measured_by(returned, X, labels, lambda D: [np.triu(D), np.tril(D)])


def another_distance(returned, expected, X, labels):
    """Your a and b are built rightly, but not from the Euclidean distance: the root of the sum of
    the squared differences, over all the columns."""

    def distances(D):
        gaps, unit = X[:, None] - X, X / np.linalg.norm(X, axis=1, keepdims=True)
        partial = [abs(gaps[..., 0]), abs(gaps[..., -1]), abs(gaps).max(axis=2)]
        return [*partial, np.sqrt(D), D**4, abs(gaps.sum(axis=2)), 1 - unit @ unit.T]

    return _measured_by(returned, X, labels, distances)


def root_after_mean(returned, expected, X, labels):
    """You average squared distances, and take the root afterwards. Take the root of each first."""

    def variations(t):
        squares = _terms(X, labels, t.D**2)
        a, b = np.sqrt(squares.a), np.sqrt(squares.b)
        return [_score(a, b), _score(a, t.b), _score(t.a, b)]

    return _among(returned, X, labels, variations)


def shared_by_cluster(returned, expected, X, labels):
    """You use one a or b for a whole cluster. Each point has its own, from its own distances."""

    def variations(t):
        a = (t.a @ t.mine / t.sizes)[t.own]
        between = (t.mine.T @ t.totals / np.outer(t.sizes, t.sizes))[t.own]
        b = np.where(t.mine, np.inf, between).min(axis=1)
        return [_score(a, b), _score(a, t.b), _score(t.a, b)]

    return _among(returned, X, labels, variations)


def assumes_sorted(returned, expected, X, labels):
    """Your function goes wrong only when the rows of different clusters are mixed. They can come in
    any order: if you sort, keep each row with its label."""
    if not _allowed(labels):
        return None
    order = np.argsort(labels, kind="stable")
    mismatched = ((X, labels[order]), (X[order], labels))
    return any(np.isclose(returned, silhouette_samples(*pair).mean()) for pair in mismatched)


def averaged_too_soon(returned, expected, X, labels):
    """You average a and b, or the top and bottom of the fraction, before you divide. Score each
    point first, and average the scores."""

    def variations(t):
        return [_score(t.a.mean(), t.b.mean()), (t.b - t.a).sum() / np.maximum(t.a, t.b).sum()]

    return _among(returned, X, labels, variations)


def wrong_denominator(returned, expected, X, labels):
    """Your a and b are right, but you do not divide by the larger of the point's own a and b."""

    def variations(t):
        others = (1, t.a, np.minimum(t.a, t.b), (t.a + t.b) / 2, max(*t.a, *t.b))
        return [(t.b - t.a) / denominator for denominator in others]

    return _among(returned, X, labels, variations)


def distances_to_centroids(returned, expected, X, labels):
    """You measure to a cluster's centroid. Use the mean of the distances to its points."""

    def variations(t):
        a, b = t.to_centroids[t.mine], np.where(t.mine, np.inf, t.to_centroids).min(axis=1)
        return [_score(a, b), _score(a, t.b), _score(t.a, b)]

    return _among(returned, X, labels, variations)


def wrong_a(returned, expected, X, labels):
    """Your b is right, but your a is not: it is the sum of the distances within the point's own
    cluster, divided by the number of other points in that cluster."""

    def variations(t):
        total, within = t.totals[t.mine], np.where(t.mine[:, t.own] & (t.D > 0), t.D, np.nan)
        others = [f(within, axis=1) for f in (np.nanmin, np.nanmax, np.nanmedian)]
        counts = (1, len(X), len(X) - 1, t.sizes[t.own], t.sizes[t.own] + 1)
        others.append(total / t.sizes[t.own] - 1)
        return [_score(a, t.b) for a in [*others, *(total / count for count in counts)]]

    return _among(returned, X, labels, variations)


def own_cluster_in_b(returned, expected, X, labels):
    """Your b can come from the point's own cluster. Only the other clusters count."""

    def variations(t):
        own = (0, t.a, (t.totals / t.sizes)[t.mine])
        row_for_label = np.arange(len(X))[:, None] == np.unique(labels)
        confused = np.where(row_for_label, np.inf, t.totals / t.sizes).min(axis=1)
        return [_score(t.a, b) for b in [confused, *(np.minimum(t.b, a) for a in own)]]

    return _among(returned, X, labels, variations)


def b_not_a_mean(returned, expected, X, labels):
    """Your a is right, but your b is not: for another cluster, divide the sum of the distances by
    the number of all the points in that cluster."""

    def variations(t):
        counts = (1, t.sizes - 1, t.sizes[t.own, None], t.sizes[t.own, None] - 1, len(X))
        tables = [t.totals / count for count in counts]
        for summary in (np.max, np.median):
            tables.append(np.column_stack([summary(t.D[:, rows], axis=1) for rows in t.mine.T]))
        return [_score(t.a, np.where(t.mine, np.inf, table).min(axis=1)) for table in tables]

    return _among(returned, X, labels, variations)


def brackets_missing(returned, expected, X, labels):
    """Your a and b are right, but only a is divided. Check the brackets around b − a."""
    return _among(returned, X, labels, lambda t: [t.b - t.a / np.maximum(t.a, t.b)])


def b_not_reset(returned, expected, X, labels):
    """Your b carries over from one point to the next. Start its search again for every point."""
    return _among(returned, X, labels, lambda t: [_score(t.a, np.minimum.accumulate(t.b))])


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
    return returned is None and len(_sizes(labels)) in (2, len(labels) - 1)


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


def zero_a(returned, expected, X, labels):
    """You score 0 for a point whose a is 0. That is right only if its b is 0 too, or it is alone in
    its cluster."""
    scores = silhouette_samples(X, labels)
    return np.isclose(returned, np.where(scores == 1, 0, scores).mean())


def repeated_points(returned, expected, X, labels):
    """Your function goes wrong only when points coincide. A distance of 0 to another point counts
    like any other: leave a point itself out by its position, not by its distance."""
    return len(np.unique(X, axis=0)) < len(X)


def negative_labels(returned, expected, X, labels):
    """Your function goes wrong only when a label is negative. Here −1 is a cluster like any other,
    and a negative label cannot be used as an index."""
    return labels.min() < 0


def labels_as_indices(returned, expected, X, labels):
    """Your function goes wrong only when the labels do not run from 0 to k − 1. They can be any
    integers, however large."""
    return not np.array_equal(np.unique(labels), np.arange(len(_sizes(labels))))


def root_of_negative(returned, expected, X, labels):
    """You return NaN for ordinary data. If you expand the square, rounding can leave a tiny
    negative number, whose root is NaN: clip it at 0."""
    return np.isnan(returned) and (X % 1).any()


def tiny_values(returned, expected, X, labels):
    """Your function goes wrong only on data in tiny units. The score does not depend on the units,
    so test for exactly 0, and add no small constant."""
    return np.abs(X).max() < 1e-3


def many_points(returned, expected, X, labels):
    """Your function is right on small inputs, and goes wrong only on large ones. Every point must
    count, and chunks of unequal size cannot simply be averaged."""
    return len(X) > 100


def large_values(returned, expected, X, labels):
    """Your function goes wrong only when the coordinates are large. Keep everything in float64, and
    start a search for the smallest value from infinity, not from a big number."""
    return np.abs(X).max() > 1e4


def zero_scores(returned, expected, X, labels):
    """Your function goes wrong only when some point scores exactly 0. It counts in the mean."""
    return (silhouette_samples(X, labels) == 0).any()


def two_columns_assumed(returned, expected, X, labels):
    """Your function is right in two dimensions, and goes wrong only in others. It must use all d
    columns, however many there are."""
    return X.shape[1] != 2


def nearly_right(returned, expected, X, labels):
    """Your score is close, but not exact. Add no small constant, under the root or to the
    denominator, and round nothing."""
    return None if np.abs(X).max() < 1e-3 else abs(returned - expected) < 1e-3


def nearest_cluster(returned, expected, X, labels):
    """Your function is right for two clusters, and goes wrong only for more. For each point, b is
    the smallest of its mean distances to the other clusters, taken one cluster at a time."""
    return len(_sizes(labels)) > 2


def negative_scores(returned, expected, X, labels):
    """Your function goes wrong only when some point is nearer to another cluster than to its own.
    That point's score is negative, and its denominator is a."""
    return (silhouette_samples(X, labels) < 0).any()


def pairs(returned, expected, X, labels):
    """Your function goes wrong only when a cluster has exactly two points. Only a cluster of one is
    a special case."""
    return 2 in _sizes(labels)


def larger_clusters(returned, expected, X, labels):
    """Your function is right while no cluster has more than two points. Check how you average: a
    and b are plain means of the distances from this one point."""
    return _sizes(labels).max() > 2
