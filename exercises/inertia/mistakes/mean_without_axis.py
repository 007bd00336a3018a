"""You measure from one number, the average of all of a cluster's entries. A cluster's mean is a
point: each column has its own."""

from right.by_parts import inertia


def centre(members):
    return members.mean()
