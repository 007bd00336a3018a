"""Your result belongs to the starting centroids. Check that the new means are stored, and that the
loop goes on to use them."""


def lloyd_step(X, C):
    labels = sqdist(X, C).argmin(axis=1)
    moved = C.copy()
    for j in np.unique(labels):
        moved[[j]][:] = X[labels == j].mean(axis=0)
    return labels, moved
