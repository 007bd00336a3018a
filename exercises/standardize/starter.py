import numpy as np


def standardize(X):
    """A copy of X with each column at mean 0 and variance 1. A constant column becomes zeros."""
    # Your code here.
