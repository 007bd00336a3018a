import numpy as np


def valid(X, m):
    if not (X.ndim == 2 and np.isfinite(X).all() and 1 <= m <= min(X.shape)):
        return "`X` must hold finite numbers, and `m` must be from 1 to the smaller of n and d."
    spreads = np.append(np.linalg.svd(X - X.mean(axis=0), compute_uv=False), 0)[: m + 1]
    if (spreads[1:] > 0.97 * spreads[:-1]).any() or spreads[m - 1] <= 1e-6 * np.abs(X).max():
        return "Each of the m leading variances must be positive, and clearly above the next."
    return None
