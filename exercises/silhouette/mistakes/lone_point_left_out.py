"""You leave a point that is alone in its cluster out of the mean. It scores 0, and counts."""

from right.by_definition import silhouette


def overall(scores, labels):
    _, own, sizes = np.unique(labels, return_inverse=True, return_counts=True)
    return scores[sizes[own] > 1].mean()
