"""Your clusters take in the neighbours of their first point, and stop. Each core point among those
must bring in its own neighbours, and so on."""

from right.by_parts import dbscan


def reach(start, near, core):
    return near[start]
