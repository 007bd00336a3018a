"""You keep measuring distances from the first seed. Work the weights out again after every draw."""


def kpp_weights(X, chosen):
    nearest = sqdist(X, chosen)[:, 0]
    return nearest / nearest.sum()
