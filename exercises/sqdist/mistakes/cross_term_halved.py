"""In your expansion of the square, the dot product counts only once. Multiply out (x − c)²."""


def sqdist(X, C):
    return np.add.outer((X**2).sum(axis=1), (C**2).sum(axis=1)) - X @ C.T
