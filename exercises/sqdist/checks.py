import numpy as np


def valid(X, C):
    if X.shape[1] != C.shape[1]:
        return "`X` and `C` must have the same number of columns."
    if not (X.size and C.size and np.isfinite(X).all() and np.isfinite(C).all()):
        return "`X` and `C` must hold at least one row of finite numbers."
    return None
