import numpy as np


def lloyd(X, k, seed):
    """Cluster the rows of X. Returns (labels, inertia)."""
    # Your code here. sqdist(X, C) is already defined.
