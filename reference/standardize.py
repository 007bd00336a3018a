"""Putting every feature on the same scale."""

import numpy as np

from reference.arrays import Floats


def mean_and_scale(X: Floats) -> tuple[Floats, Floats]:
    """What to subtract from each column, and what to divide it by."""
    # Rounding can give a constant column a tiny deviation, so compare the values themselves.
    constant = X.min(axis=0) == X.max(axis=0)
    return np.where(constant, X[0], X.mean(axis=0)), np.where(constant, 1.0, X.std(axis=0))


def standardize(X: Floats) -> Floats:
    """`X` with each column at mean 0 and variance 1. A constant column becomes zeros."""
    mean, scale = mean_and_scale(X)
    return (X - mean) / scale
