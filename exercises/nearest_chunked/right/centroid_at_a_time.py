"""Needs no chunks: it keeps each point's best distance so far."""


def nearest_chunked(X, C):
    best, labels = np.full(len(X), np.inf), np.zeros(len(X), dtype=int)
    for j, centroid in enumerate(C):
        distances = ((X - centroid) ** 2).sum(axis=1)
        labels[distances < best] = j
        best = np.minimum(best, distances)
    return labels
