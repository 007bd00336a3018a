"""You measure by the sum of the absolute differences. Use Euclidean distance."""

from right.by_parts import dbscan


def neighbours(X, eps):
    return np.abs(X[:, None] - X).sum(axis=2) <= eps
