"""Your loop stops after its first round. If you compare the old centroids with the new, check that
the old ones are a copy: otherwise they change too, and the movement is always zero."""


def lloyd_step(X, C):
    labels = sqdist(X, C).argmin(axis=1)
    moved = C
    for j in np.unique(labels):
        moved[j] = X[labels == j].mean(axis=0)
    return labels, moved
