import numpy as np


def dbscan(X, eps, min_samples):
    """A label for each row of X: the number of its cluster, or -1 for noise."""
    # Your code here. sqdist(X, C) is already defined.
