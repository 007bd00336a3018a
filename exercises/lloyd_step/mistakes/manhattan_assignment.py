"""You assign by the sum of the absolute differences. k-means uses Euclidean distance, and the two
disagree about points near a border."""

from right.by_parts import lloyd_step


def assign(X, C):
    return np.array([np.abs(C - x).sum(axis=1).argmin() for x in X])
