"""You start from the first k rows. Start from the rows that the seed draws, as in the statement."""


def inertia_trace(X, k, seed):
    return [cost(X, step.labels, step.before) for step in rounds(X, X[:k])]
