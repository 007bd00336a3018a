"""You count the old centroid as one of its cluster's points. Only rows of `X` belong in the
mean."""

from right.by_parts import lloyd_step


def centre(members, old):
    return (old + members.sum(axis=0)) / (len(members) + 1)
