"""Each row is too small by its point's squared length. That term does not change which centroid is
nearest, but it is part of the distance."""


def sqdist(X, C):
    return (C**2).sum(axis=1) - 2 * X @ C.T
