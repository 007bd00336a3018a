"""Your third draw is still weighted by the distance from the first seed alone. Work the weights out
again after every draw."""


def kpp_weights(X, chosen):
    nearest = sqdist(X, chosen)[:, 0]
    return nearest / nearest.sum()
