"""Your expansion of the square counts the dot product once. Multiply out (x − c)² again."""


def sqdist(X, C):
    return (X**2).sum(axis=1)[:, None] - X @ C.T + (C**2).sum(axis=1)
