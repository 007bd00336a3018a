import numpy as np


def lloyd(X, k, seed):
    """Cluster the rows of X. Returns (labels, inertia)."""
    C = X[np.random.default_rng(seed).choice(len(X), k, replace=False)]
    # Your code here. sqdist(X, C) is already defined.
