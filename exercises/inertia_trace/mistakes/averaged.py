"""You record the mean of the squared distances. Inertia is their sum."""


def cost(X, labels, C):
    return float(((X - C[labels]) ** 2).sum() / len(X))
