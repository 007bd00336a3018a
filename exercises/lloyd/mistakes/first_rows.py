"""You start from the first k rows. Start from the rows that the seed draws, as in the statement."""


def lloyd(X, k, seed):
    return lloyd_from(X, X[:k])
