"""Needs no means: it uses the squared distances between the members themselves."""


def inertia(X, labels):
    clusters = [X[labels == label] for label in set(labels.tolist())]
    return sum(((S - x) ** 2).sum() / (2 * len(S)) for S in clusters for x in S)
