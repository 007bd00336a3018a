import numpy as np


def lloyd_step(X, C):
    """One assignment and update from the centroids C. Returns (labels, centroids)."""
    # Your code here. sqdist(X, C) is already defined.
