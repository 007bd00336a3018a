import numpy as np


def nearest_chunked(X, C):
    """The index of the nearest row of C for each row of X, without an (n, k, d) temporary."""
    # Your code here. sqdist(X, C) is already defined.
