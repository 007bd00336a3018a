"""Your inertia measures each point against every centroid. Only its own centroid counts."""


def cost(X, labels, C):
    return float(sqdist(X, C).sum())
