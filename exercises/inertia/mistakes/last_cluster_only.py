"""Only the last cluster counts in your result. Each cluster must add to the total, not replace
it."""

from right.by_parts import spread


def inertia(X, labels):
    total = 0.0
    for label in np.unique(labels):
        total = spread(X[labels == label])
    return total
