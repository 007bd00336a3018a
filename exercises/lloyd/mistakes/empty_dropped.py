"""When a cluster has no points, you drop it for good. It must keep its centroid, because it can
gain points again in a later round."""


def lloyd_from(X, C):
    for _ in range(MAX_ROUNDS):
        _, labels = np.unique(sqdist(X, C).argmin(axis=1), return_inverse=True)
        old, C = C, np.array([X[labels == j].mean(axis=0) for j in range(labels.max() + 1)])
        if np.array_equal(old, C):
            break
    return labels, cost(X, labels, C)
