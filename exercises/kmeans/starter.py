import numpy as np


def kmeans(X, k, seed):
    """A clustering of X within 1% of the best. Returns (labels, inertia)."""
    # Your code here. sqdist(X, C) is already defined.
