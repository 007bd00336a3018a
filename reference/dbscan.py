"""DBSCAN: clusters are dense regions of any shape, and the points between them are noise."""

import numpy as np

from reference.arrays import Floats, Labels
from reference.distances import sqdist

NOISE = -1


def dbscan(X: Floats, eps: float, min_samples: int = 5) -> Labels:
    """Each point's cluster, from 0, or -1 for noise.

    A core point has at least `min_samples` points, itself included, within `eps` of it.
    """
    near = sqdist(X, X) <= eps**2  # (n, n)
    core = near.sum(axis=1) >= min_samples
    labels = np.full(len(X), NOISE)
    cluster = 0
    for start in np.flatnonzero(core):
        if labels[start] != NOISE:
            continue
        labels[start] = cluster
        frontier = [start]
        while frontier:
            reached = np.flatnonzero(near[frontier.pop()] & (labels == NOISE))
            labels[reached] = cluster
            frontier.extend(reached[core[reached]])  # Border points join, but spread no further.
        cluster += 1
    return labels
