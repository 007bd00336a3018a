"""When a cluster has no points, your centroid jumps to the origin. It must stay where it was."""

from right.by_parts import lloyd_step


def centre(members, old):
    return members.sum(axis=0) / max(len(members), 1)
