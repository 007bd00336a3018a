"""Your centroids never move from their starting rows. Check that the new means are stored, and that
the next round uses them."""


def lloyd_step(X, C):
    labels = sqdist(X, C).argmin(axis=1)
    moved = C.copy()
    for j, centroid in enumerate(moved):
        if (labels == j).any():
            centroid = X[labels == j].mean(axis=0)
    return labels, moved
