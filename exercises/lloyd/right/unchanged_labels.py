def lloyd(X, k, seed):
    C = X[np.random.default_rng(seed).choice(len(X), k, replace=False)]
    labels = np.full(len(X), -1)
    while not np.array_equal(labels, labels := sqdist(X, C).argmin(axis=1)):
        for j in np.unique(labels):
            C[j] = X[labels == j].mean(axis=0)
    return labels, ((X - C[labels]) ** 2).sum()
