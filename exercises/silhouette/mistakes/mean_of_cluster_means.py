"""You average each cluster's scores, and then those averages. Every point must count equally."""

from right.by_definition import silhouette


def overall(scores, labels):
    return np.mean([scores[labels == label].mean() for label in np.unique(labels)])
