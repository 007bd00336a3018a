"""Your inertia is the mean of the squared distances. It should be their sum."""


def cost(X, labels, C):
    return float(((X - C[labels]) ** 2).sum(axis=1).mean())
