"""You add up absolute differences. Inertia adds up squared ones."""

from right.by_parts import inertia


def spread(members):
    return np.abs(members - centre(members)).sum()
