"""You compare squared distances with `eps`, which is a plain distance."""

from right.by_parts import dbscan


def neighbours(X, eps):
    return ((X[:, None] - X) ** 2).sum(axis=2) <= eps
