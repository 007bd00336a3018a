def silhouette_samples(X, labels):
    norms = (X**2).sum(axis=1)
    squares = np.maximum(norms[:, None] + norms - 2 * X @ X.T, 0)
    return silhouette_of_distances(np.sqrt(squares), labels)
