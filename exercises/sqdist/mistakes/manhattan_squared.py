"""You add up the absolute differences and square the total. Square each difference first."""


def sqdist(X, C):
    return np.linalg.norm(X[:, None] - C, ord=1, axis=2) ** 2
