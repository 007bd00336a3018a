import numpy as np


def valid(X, C):
    if not (
        X.size and C.size and X.shape[1] == C.shape[1] and np.isfinite([X.sum(), C.sum()]).all()
    ):
        return "`X` and `C` must hold rows of finite numbers, all of one length."
    shifted = (C**2).sum(axis=1) - 2 * X @ C.T  # Each row is off by a constant, which gaps ignore.
    gaps = np.diff(np.sort(shifted)[:, :2])
    if (gaps <= 1e-13 * max((X**2).max(), (C**2).max())).any():
        return "A point is equally near to two centroids, so either label is right."
    return None
