"""When a cluster has no points, your centroid jumps to the origin. It must stay where it was."""


def lloyd_step(X, C):
    labels = sqdist(X, C).argmin(axis=1)
    clusters = [X[labels == j] for j in range(len(C))]
    return labels, np.array([members.sum(axis=0) / max(len(members), 1) for members in clusters])
