"""You rule out the rows already chosen, but measure the rest from the latest seed only. Use the
nearest of all those chosen so far."""


def kpp_weights(X, chosen):
    D = sqdist(X, chosen)
    nearest = np.where(D.all(axis=1), D[:, -1], 0)
    return nearest / nearest.sum()
