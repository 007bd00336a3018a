"""Seeds other than the nearest add to your weights. Take the smallest of the squared distances, not
their sum, mean or largest."""


def kpp_weights(X, chosen):
    nearest = sqdist(X, chosen).sum(axis=1)
    return nearest / nearest.sum()
