"""You rule out the rows already chosen, but keep the weights from the first seed. Work them out
again after every draw."""


def kpp_weights(X, chosen):
    D = sqdist(X, chosen)
    nearest = D[:, 0] * D.all(axis=1)
    return nearest / nearest.sum()
