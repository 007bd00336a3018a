"""You pick the centroid with the largest dot product, which favours those far from the origin. When
you expand the square, each centroid's own squared length still matters."""


def sqdist(X, C):
    return (X**2).sum(axis=1)[:, None] - 2 * X @ C.T
