"""You label every point that is not core as noise. One with a core neighbour is a border point, and
joins that neighbour's cluster."""

from right.by_parts import dbscan


def reach(start, near, core):
    found = frontier = near[start]
    while frontier.any():
        frontier = near[frontier & core].any(axis=0) & ~found
        found = found | frontier
    return found & core
