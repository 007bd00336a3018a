"""Your variance divides by n − 1, as `statistics.stdev` and `ddof=1` do. Here it divides by n."""

from right.by_column import standardize


def scale(column):
    return column.std(ddof=1)
