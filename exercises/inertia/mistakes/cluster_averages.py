"""You average within each cluster, as a variance does. Inertia is a plain sum over the points, so a
larger cluster counts for more."""

from right.by_parts import inertia


def spread(members):
    return members.var(axis=0).sum()
