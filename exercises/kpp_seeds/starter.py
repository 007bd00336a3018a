import numpy as np


def kpp_seeds(X, k, rng):
    """k rows of X, in the order drawn. All randomness comes from rng."""
    # Your code here. sqdist(X, C) is already defined.
