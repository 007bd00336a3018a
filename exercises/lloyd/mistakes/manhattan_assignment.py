"""You assign points by the sum of absolute differences. k-means uses Euclidean distance."""


def sqdist(X, C):
    return np.abs(X[:, None] - C).sum(axis=2) ** 2
