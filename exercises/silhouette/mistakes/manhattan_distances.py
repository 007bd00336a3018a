"""You measure by the sum of absolute differences. The silhouette here uses Euclidean distance."""

from right.by_definition import silhouette


def distances(X, x):
    return np.linalg.norm(X - x, 1, axis=1)
