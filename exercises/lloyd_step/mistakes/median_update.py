"""You move each centroid to the median of its points. It is the mean that minimises the squared
distances."""

from right.by_parts import lloyd_step


def centre(members, old):
    return np.median(members, axis=0) if len(members) else old
