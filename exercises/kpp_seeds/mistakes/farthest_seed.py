"""You weight each row by its distance from the farthest seed. Use the nearest."""


def kpp_weights(X, chosen):
    nearest = sqdist(X, chosen).max(axis=1)
    return nearest / nearest.sum()
