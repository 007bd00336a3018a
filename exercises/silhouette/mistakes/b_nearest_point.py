"""Your b is the distance to the nearest single point outside the cluster. It should be a mean
distance to a whole cluster."""

from right.by_definition import silhouette


def separation(X, labels, i):
    return distances(X[labels != labels[i]], X[i]).min()
