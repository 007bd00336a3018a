"""You divide by a + b. Divide by the larger of the two."""

from right.by_definition import silhouette


def ratio(a, b):
    return (b - a) / (a + b) if a or b else 0.0
