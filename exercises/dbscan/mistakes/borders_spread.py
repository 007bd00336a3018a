"""Your clusters keep growing through border points. A border point joins a cluster, but only a core
point brings its neighbours in."""

from right.by_parts import dbscan


def reach(start, near, core):
    found = frontier = near[start]
    while frontier.any():
        frontier = near[frontier].any(axis=0) & ~found
        found = found | frontier
    return found
