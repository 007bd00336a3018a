"""You measure every point from the mean of all the data, so the labels make no difference. Each
cluster has a mean of its own."""

from right.by_parts import spread


def inertia(X, labels):
    return spread(X)
