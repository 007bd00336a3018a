"""You keep the directions of least variance. `eigh` lists the smallest eigenvalue first, and so
does `argsort`."""

from right.by_covariance import pca


def components(X, m):
    _, vectors = np.linalg.eigh(X.T @ X / len(X))
    return vectors[:, :m]
