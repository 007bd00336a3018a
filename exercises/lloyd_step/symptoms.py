import numpy as np

from reference.lloyd import rounds


def _labels_right(returned, expected):
    return np.array_equal(returned[0], expected[0])


def _updated_by(returned, expected, X, C, variations):
    """Whether the labels are right, and each centroid with points is one of their variations."""
    if np.abs(X).max() > 1e15:
        return None
    labels, moved = returned
    return _labels_right(returned, expected) and all(
        any(np.allclose(moved[j], each, atol=0) for each in variations(X[labels == j], C[j]))
        for j in np.unique(labels)
    )


def never_moves(returned, expected, X, C):
    """Your labels are right, but you return the centroids that you were given. Move them."""
    return _labels_right(returned, expected) and np.array_equal(returned[1], C)


def labels_per_centroid(returned, expected, X, C):
    """You find the nearest point to each centroid. Find the nearest centroid to each point: check
    the axis."""
    return np.array_equal(returned[0], np.linalg.norm(C[:, None] - X, axis=2).argmin(axis=1))


def distances_as_labels(returned, expected, X, C):
    """Your labels say how far each nearest centroid is. They must say which one it is."""
    squares = ((X - C[expected[0]]) ** 2).sum(axis=1)
    return any(np.allclose(returned[0], each, atol=0) for each in (squares, np.sqrt(squares)))


def several_rounds(returned, expected, X, C):
    """You keep going after the first update. Make exactly one assignment and one update."""
    later = [step.labels for step in rounds(X, expected[1], tolerance=1e-30)]
    return (
        not _labels_right(returned, expected) and returned[0].tolist() in np.array(later).tolist()
    )


def zeros_taken_for_empty(returned, expected, X, C):
    """Your function goes wrong only when a cluster's points are all at the origin. To see whether a
    cluster is empty, count its points: `.any()` on them tests their values."""
    return any(not X[expected[0] == j].any() for j in set(expected[0]))


def empty_cluster(returned, expected, X, C):
    """Your function goes wrong only when a cluster has no points. That cluster must keep its
    centroid, in the same row as before."""
    return len(np.unique(expected[0])) < len(C) < 100


def repeated_points(returned, expected, X, C):
    """Your function goes wrong only when points repeat or lie on a centroid. Every copy counts in
    the mean, and a distance of 0 is as good as any other."""
    return len(np.unique(X, axis=0)) < len(X) < 100


def lone_points(returned, expected, X, C):
    """Your function goes wrong only when a cluster has exactly one point. Its centroid moves onto
    that point."""
    return 1 in np.bincount(expected[0])


def clusters_skipped(returned, expected, X, C):
    """Some clusters have points, and yet their centroids are not updated. Check your test for an
    empty cluster, that your loop reaches all k, and that you return only after it."""
    return _updated_by(returned, expected, X, C, lambda S, c: [S.mean(axis=0), c, 0])


def fractions_lost(returned, expected, X, C):
    """Your new centroids lose their fractions. Keep them in an array of floats."""
    return _updated_by(returned, expected, X, C, lambda S, c: [np.trunc(S.mean(axis=0))])


def wrong_count(returned, expected, X, C):
    """Your labels and sums are right, but you do not divide each sum by the number of points in its
    own cluster."""

    def variations(S, c):
        counts = (1, len(S) + 1, max(1, len(S) - 1), S.size, *X.shape, len(C))
        return [S.sum(axis=0) / count for count in counts]

    return _updated_by(returned, expected, X, C, variations)


def sum_starts_at_centroid(returned, expected, X, C):
    """You add each cluster's points to its old centroid. The sum must start from zero."""
    return _updated_by(returned, expected, X, C, lambda S, c: [S.mean(axis=0) + c / len(S)])


def one_point_a_cluster(returned, expected, X, C):
    """Only one point of each cluster reaches its new centroid. Add them all up, and note that
    `sums[labels] += X` adds just once for each label, however often that label comes."""
    return _updated_by(returned, expected, X, C, lambda S, c: [*S[[0, -1]], S[-1] / len(S)])


def update_only(returned, expected, X, C):
    """Your labels are right, so the mistake is in the update. Each new centroid is the sum of its
    own points, divided by their number."""
    return _labels_right(returned, expected)


def large_values(returned, expected, X, C):
    """Your function goes wrong only when the coordinates are large. Keep everything in float64, and
    start a search for the smallest distance from infinity, not from a big number."""
    return np.abs(X).max() > 1e4


def one_label(returned, expected, X, C):
    """All your points get the same label. In the search for a point's nearest centroid, start from
    infinity, remember each better distance as well as its row, and keep that row."""
    return len(set(returned[0])) == 1 and (len(X) > 1 or None)


def assignment_only(returned, expected, X, C):
    """Your centroids are the means of your clusters, so the mistake is in the assignment. Each
    point goes to the row of `C` that is nearest by Euclidean distance, over all d columns."""
    labels, moved = returned
    return all(np.allclose(moved[j], X[labels == j].mean(axis=0)) for j in np.unique(labels))
