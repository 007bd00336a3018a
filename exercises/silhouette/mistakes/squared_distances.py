"""You use squared distances. The silhouette needs the distances themselves: take the root."""

from right.by_definition import silhouette


def distances(X, x):
    return ((X - x) ** 2).sum(axis=1)
