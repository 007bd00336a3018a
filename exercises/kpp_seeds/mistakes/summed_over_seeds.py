"""You add up, or average, the squared distances to all the seeds. Only the nearest seed counts."""


def kpp_weights(X, chosen):
    nearest = sqdist(X, chosen).sum(axis=1)
    return nearest / nearest.sum()
