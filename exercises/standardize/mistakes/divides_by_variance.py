"""You divide by the variance. Divide by its square root, the standard deviation."""

from right.by_column import standardize


def scale(column):
    return column.var()
