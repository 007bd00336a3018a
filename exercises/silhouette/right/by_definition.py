"""A function for each term of the definition, so that a mistake need replace only one."""

import numpy as np


def distances(X, x):
    return np.linalg.norm(X - x, axis=1)


def cohesion(X, labels, i):
    own = distances(X[labels == labels[i]], X[i])
    return own.sum() / (len(own) - 1)


def separation(X, labels, i):
    others = set(labels.tolist()) - {labels[i]}
    return min(distances(X[labels == other], X[i]).mean() for other in others)


def ratio(a, b):
    return (b - a) / max(a, b) if a or b else 0.0


def score(X, labels, i):
    if (labels == labels[i]).sum() == 1:
        return 0.0
    return ratio(cohesion(X, labels, i), separation(X, labels, i))


def overall(scores, labels):
    return scores.mean()


def silhouette(X, labels):
    if not 2 <= len(np.unique(labels)) <= len(X) - 1:
        raise ValueError("The silhouette needs from 2 to n - 1 clusters.")
    return overall(np.array([score(X, labels, i) for i in range(len(X))]), labels)
