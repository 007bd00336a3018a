"""When a cluster has no points, you take the mean of nothing, which is NaN. Such a cluster must
keep its centroid."""

from right.by_parts import lloyd_step


def centre(members, old):
    return members.mean(axis=0)
