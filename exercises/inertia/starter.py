import numpy as np


def inertia(X, labels):
    """The sum of squared distances from each row of X to the mean of its cluster."""
    # Your code here.
