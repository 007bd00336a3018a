import numpy as np


def valid(X):
    if not (X.ndim == 2 and X.size and np.isfinite(X).all()):
        return "`X` must hold at least one row of finite numbers."
    if (X.std(axis=0)[np.ptp(X, axis=0) > 0] < 1e-6).any():
        return "A column that is not constant must have a standard deviation of at least 1e-6."
    return None
