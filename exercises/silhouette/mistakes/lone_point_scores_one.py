"""A point alone in its cluster gets a = 0 from you, and so scores 1. It must score 0."""

from right.by_definition import silhouette


def score(X, labels, i):
    a = cohesion(X, labels, i) if (labels == labels[i]).sum() > 1 else 0.0
    return ratio(a, separation(X, labels, i))
