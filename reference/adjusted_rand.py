"""The adjusted Rand index: how well two labellings agree, beyond what chance would give."""

import math

import numpy as np

from reference.arrays import Labels


def pairs_together(*labellings: Labels) -> int:
    """How many pairs of points share a cluster in every one of the labellings."""
    _, sizes = np.unique(np.column_stack(labellings), axis=0, return_counts=True)
    return sum(math.comb(size, 2) for size in sizes)


def adjusted_rand(a: Labels, b: Labels) -> float:
    """1 for the same partition under any names, and about 0 for unrelated ones."""
    in_a, in_b, in_both = pairs_together(a), pairs_together(b), pairs_together(a, b)
    if in_a == in_b == in_both:  # The same partition, for which the formula can give 0 / 0.
        return 1.0
    by_chance = in_a * in_b / math.comb(len(a), 2)
    at_most = (in_a + in_b) / 2
    return (in_both - by_chance) / (at_most - by_chance)
