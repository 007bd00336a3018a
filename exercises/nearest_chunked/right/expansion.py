"""An (n, k) table does fit."""


def nearest_chunked(X, C):
    return ((X**2).sum(axis=1)[:, None] - 2 * X @ C.T + (C**2).sum(axis=1)).argmin(axis=1)
