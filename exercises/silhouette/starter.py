import numpy as np


def silhouette(X, labels):
    """The mean silhouette score. Raises ValueError unless there are 2 to n - 1 clusters."""
    # Your code here. sqdist(X, C) is already defined.
