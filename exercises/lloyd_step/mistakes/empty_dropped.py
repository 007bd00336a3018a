"""You leave out the clusters that have no points. All k centroids must come back, in their
order."""

from right.by_parts import assign, centre


def lloyd_step(X, C):
    labels = assign(X, C)
    return labels, np.array([centre(X[labels == j], C[j]) for j in np.unique(labels)])
