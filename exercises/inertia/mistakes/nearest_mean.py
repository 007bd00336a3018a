"""You measure each point from the nearest mean. In a poor labelling that need not be the mean of
its own cluster, which is the one that counts."""

from right.by_parts import centre


def inertia(X, labels):
    means = np.array([centre(X[labels == label]) for label in np.unique(labels)])
    return sqdist(X, means).min(axis=1).sum()
