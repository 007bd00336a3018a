"""You count a pair as together in both only when its label is the same number in each. Cluster 0
of one labelling may be cluster 2 of the other."""

from right.by_counts import index, pairs, together


def adjusted_rand(a, b):
    A, B = together(a), together(b)
    if A == B and A in (0, pairs(len(a))):
        return 1.0
    return index(together(a[a == b]), A, B, pairs(len(a)))
