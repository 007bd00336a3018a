import numpy as np


def valid(X, ks, seed):
    if not (X.ndim == 2 and np.isfinite(X).all() and len(set(ks)) == len(ks) > 0):
        return "`X` must hold finite numbers, and `ks` at least one candidate, with no repeats."
    if not 2 <= min(ks) <= max(ks) < len(np.unique(X, axis=0)):
        return "Each candidate must be at least 2, and less than the number of distinct rows."
    return None
