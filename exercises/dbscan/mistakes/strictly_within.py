"""You leave out points at a distance of exactly `eps`. They are neighbours too."""

from right.by_parts import dbscan


def neighbours(X, eps):
    return np.linalg.norm(X[:, None] - X, axis=2) < eps
