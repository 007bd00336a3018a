"""You leave a constant column as it was. It must become zeros."""

from right.by_column import standardize


def rescaled(column):
    if column.min() == column.max():
        return column
    return (column - centre(column)) / scale(column)
