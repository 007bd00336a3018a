"""You measure by the sum of the absolute differences. Use Euclidean distance."""


def sqdist(X, C):
    return sum(np.abs(X[:, t, None] - C[:, t]) for t in range(X.shape[1]))
