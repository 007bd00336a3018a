"""You move each centroid to the median of its points. k-means uses the mean."""


def lloyd_step(X, C):
    labels = sqdist(X, C).argmin(axis=1)
    clusters = [X[labels == j] for j in range(len(C))]
    moved = [np.median(rows, axis=0) if len(rows) else C[j] for j, rows in enumerate(clusters)]
    return labels, np.array(moved)
