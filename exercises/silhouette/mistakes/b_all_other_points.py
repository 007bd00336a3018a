"""Your b averages over all points outside the cluster together. Average over each other cluster
separately, and take the smallest."""

from right.by_definition import silhouette


def separation(X, labels, i):
    return distances(X[labels != labels[i]], X[i]).mean()
