"""You add up the distances. Inertia adds up their squares."""

from right.by_parts import inertia


def spread(members):
    return np.linalg.norm(members - centre(members), axis=1).sum()
