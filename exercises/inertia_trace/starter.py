import numpy as np


def inertia_trace(X, k, seed):
    """The inertia after each assignment of a run of Lloyd's algorithm."""
    # Your code here. sqdist(X, C) is already defined.
