"""A function for each term of the definition, so that a mistake need replace only one."""

import numpy as np


def neighbours(X, eps):
    return np.linalg.norm(X[:, None] - X, axis=2) <= eps


def is_core(near, min_samples):
    return near.sum(axis=1) >= min_samples


def reach(start, near, core):
    found = frontier = near[start]
    while frontier.any():
        frontier = near[frontier & core].any(axis=0) & ~found
        found = found | frontier
    return found


def dbscan(X, eps, min_samples):
    near = neighbours(X, eps)
    core = is_core(near, min_samples)
    labels = np.full(len(X), -1)
    for start in np.flatnonzero(core):
        if labels[start] == -1:
            labels[reach(start, near, core) & (labels == -1)] = labels.max() + 1
    return labels
