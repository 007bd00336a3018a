"""You return the mean of the squared distances. Inertia is their sum."""

from right.by_parts import spread


def inertia(X, labels):
    return sum(spread(X[labels == label]) for label in np.unique(labels)) / len(X)
