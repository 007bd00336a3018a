"""You give each point to its farthest centroid, not its nearest."""

from right.by_parts import lloyd_step


def assign(X, C):
    return np.array([np.linalg.norm(C - x, axis=1).argmax() for x in X])
