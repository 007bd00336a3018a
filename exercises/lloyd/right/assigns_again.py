"""Assigns the points once more after the last update."""


def lloyd_from(X, C):
    *_, last = rounds(X, C)
    D = sqdist(X, last.after)
    return D.argmin(axis=1), D.min(axis=1).sum()
