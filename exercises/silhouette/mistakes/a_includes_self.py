"""Your a counts the point's zero distance to itself. Average over the other points only."""

from right.by_definition import silhouette


def cohesion(X, labels, i):
    own = distances(X[labels == labels[i]], X[i])
    return own.mean()
