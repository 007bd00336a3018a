"""You count ordered pairs, and pair each point with itself, so that m points give m² pairs. A pair
is two different points."""

from right.by_counts import adjusted_rand


def pairs(m):
    return m * m
