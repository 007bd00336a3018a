"""You standardise each row. Features are columns: check the axis."""

from right.by_column import rescaled


def standardize(X):
    return np.array([rescaled(row) for row in X])
