import numpy as np

from reference.lloyd import rounds


def _labels_right(returned, expected):
    return np.array_equal(returned[0], expected[0])


def never_moves(returned, expected, X, C):
    """Your labels are right, but you return the centroids that you were given. Move them."""
    return _labels_right(returned, expected) and np.array_equal(returned[1], C)


def labels_per_centroid(returned, expected, X, C):
    """You find the nearest point to each centroid. Find the nearest centroid to each point: check
    the axis."""
    return np.array_equal(returned[0], np.linalg.norm(C[:, None] - X, axis=2).argmin(axis=1))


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


def update_only(returned, expected, X, C):
    """Your labels are right, so the mistake is in the update. Each new centroid is the sum of its
    own points, divided by their number."""
    return _labels_right(returned, expected)


def large_values(returned, expected, X, C):
    """Your function goes wrong only when the coordinates are large. Keep everything in float64, and
    start a search for the smallest distance from infinity, not from a big number."""
    return np.abs(X).max() > 1e4


def assignment_only(returned, expected, X, C):
    """Your centroids are the means of your clusters, so the mistake is in the assignment. Each
    point goes to the row of `C` that is nearest by Euclidean distance, over all d columns."""
    labels, moved = returned
    return all(np.allclose(moved[j], X[labels == j].mean(axis=0)) for j in np.unique(labels))
