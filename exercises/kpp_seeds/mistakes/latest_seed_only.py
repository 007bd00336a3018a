"""You measure distances from the latest seed only. Use the nearest of all those chosen so far."""


def kpp_weights(X, chosen):
    nearest = sqdist(X, chosen)[:, -1]
    return nearest / nearest.sum()
