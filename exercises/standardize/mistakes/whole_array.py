"""You use one mean and one deviation for the whole array, which leaves the columns as unequal as
they were. Each column needs its own."""

from right.by_column import rescaled


def standardize(X):
    return rescaled(X.ravel()).reshape(X.shape)
