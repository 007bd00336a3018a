"""You add the differences up and then square the total, so opposite signs cancel. Square each
difference first."""


def sqdist(X, C):
    return np.sum(X[:, None] - C, axis=2) ** 2
