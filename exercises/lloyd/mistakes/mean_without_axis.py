"""You average all of a cluster's coordinates into one number. Take the mean of each column, with
`axis=0`."""


def lloyd_step(X, C):
    labels = sqdist(X, C).argmin(axis=1)
    moved = C.copy()
    for j in set(labels.tolist()):
        moved[j] = np.mean(X[labels == j])
    return labels, moved
