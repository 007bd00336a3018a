"""You measure from each cluster's median. Inertia is measured from its mean."""

from right.by_parts import inertia


def centre(members):
    return np.median(members, axis=0)
