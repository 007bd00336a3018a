"""You choose the neighbouring cluster by its centroid. Choose the one whose points have the
smallest mean distance, which is not always the same."""

from right.by_definition import silhouette


def separation(X, labels, i):
    others = [X[labels == other] for other in np.setdiff1d(labels, labels[i])]
    nearest = distances(np.array([rows.mean(axis=0) for rows in others]), X[i]).argmin()
    return distances(others[nearest], X[i]).mean()
