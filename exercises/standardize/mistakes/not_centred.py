"""Your columns have variance 1, but you do not subtract their means."""

from right.by_column import standardize


def centre(column):
    return 0.0
