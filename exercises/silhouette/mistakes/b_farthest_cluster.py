"""Your b comes from the farthest other cluster. It should come from the nearest."""

from right.by_definition import silhouette


def separation(X, labels, i):
    others = np.setdiff1d(labels, labels[i])
    return max(distances(X[labels == other], X[i]).mean() for other in others)
