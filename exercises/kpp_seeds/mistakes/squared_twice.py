"""Your weights follow the fourth power of the distance. `sqdist` is already squared."""


def kpp_weights(X, chosen):
    nearest = sqdist(X, chosen).min(axis=1) ** 2
    return nearest / nearest.sum()
