import numpy as np


def sqdist(X, C):
    """The (n, k) squared distances from each row of X (n, d) to each row of C (k, d)."""
    # Your code here.
