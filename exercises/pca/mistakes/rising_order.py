"""You keep the right components, but in reverse. The first column must have the most variance."""

from right.by_covariance import pca


def components(X, m):
    _, vectors = np.linalg.eigh(X.T @ X / len(X))
    return vectors[:, -m:]
