"""You always divide by b. Divide by the larger of a and b, which keeps the score above −1."""

from right.by_definition import silhouette


def ratio(a, b):
    return 1 - a / b if b else 0.0
