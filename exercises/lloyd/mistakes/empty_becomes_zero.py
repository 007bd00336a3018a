"""When a cluster has no points, your centroid jumps to the origin. It must stay where it was."""


def lloyd_step(X, C):
    labels = sqdist(X, C).argmin(axis=1)
    sums = np.zeros_like(C)
    np.add.at(sums, labels, X)
    return labels, sums / np.maximum(np.bincount(labels, minlength=len(C)), 1)[:, None]
