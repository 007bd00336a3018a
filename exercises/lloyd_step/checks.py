import numpy as np

from reference.distances import sqdist


def valid(X, C):
    if X.shape[1] != C.shape[1]:
        return "`X` and `C` must have the same number of columns."
    rows = np.vstack([X, C])
    if not (X.size and C.size and np.isfinite(rows).all()):
        return "`X` and `C` must hold at least one row of finite numbers."
    gaps = np.diff(np.sort(sqdist(X, C))[:, :2])
    if (gaps <= 1e-12 * (rows**2).max()).any():
        return "A point is equally near to two centroids, so either label is right."
    return None
