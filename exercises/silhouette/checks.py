import numpy as np


def valid(X, labels):
    if not (X.size and np.isfinite(X).all() and len(labels) == len(X)):
        return "`X` must hold finite numbers, and `labels` one integer for each of its rows."
    return None
