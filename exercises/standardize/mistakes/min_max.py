"""You squeeze each column between 0 and 1. That is min-max scaling: standardising uses the mean and
the standard deviation."""

from right.by_column import standardize


def centre(column):
    return column.min()


def scale(column):
    return column.max() - column.min()
