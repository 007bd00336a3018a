"""You add up the absolute differences (the Manhattan distance), not the squared differences."""


def sqdist(X, C):
    return np.abs(X[:, None] - C).sum(axis=2)
