"""Your result is the squared length of x + c, not of x − c. Check the sign."""


def sqdist(X, C):
    return np.add.outer((X**2).sum(axis=1), (C**2).sum(axis=1)) + 2 * X @ C.T
