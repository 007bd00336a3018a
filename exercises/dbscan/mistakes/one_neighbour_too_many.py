"""Your core points need one neighbour too many. A point counts as its own neighbour, and exactly
`min_samples` is enough."""

from right.by_parts import dbscan


def is_core(near, min_samples):
    return near.sum(axis=1) > min_samples
