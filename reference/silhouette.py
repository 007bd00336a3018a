"""The silhouette: how much nearer each point is to its own cluster than to the next best."""

import numpy as np

from reference.arrays import Floats, Labels
from reference.distances import sqdist


def silhouette_of_distances(distances: Floats, labels: Labels) -> Floats:
    """Each point's score, from the (n, n) distances, which several labellings can share."""
    _, own, sizes = np.unique(labels, return_inverse=True, return_counts=True)
    n, k = len(own), len(sizes)
    if not 2 <= k <= n - 1:
        raise ValueError(f"The silhouette needs from 2 to n - 1 clusters, not {k}.")

    is_own = own[:, np.newaxis] == np.arange(k)  # (n, k)
    totals = distances @ is_own  # (n, k): each point's summed distance to each cluster
    others = sizes[own] - 1  # A point is not its own neighbour.
    a = totals[is_own] / np.maximum(others, 1)
    b = np.where(is_own, np.inf, totals / sizes).min(axis=1)

    larger = np.maximum(a, b)
    scores: Floats = np.divide(b - a, larger, out=np.zeros(n), where=(others > 0) & (larger > 0))
    return scores


def silhouette_samples(X: Floats, labels: Labels) -> Floats:
    """Each point's score, from -1 to 1. A point alone in its cluster scores 0."""
    return silhouette_of_distances(np.sqrt(sqdist(X, X)), labels)


def silhouette(X: Floats, labels: Labels) -> float:
    """The mean score. Raises `ValueError` unless there are from 2 to n - 1 clusters."""
    return float(silhouette_samples(X, labels).mean())
