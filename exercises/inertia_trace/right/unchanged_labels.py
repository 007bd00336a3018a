def inertia_trace(X, k, seed):
    C = X[np.random.default_rng(seed).choice(len(X), k, replace=False)]
    trace, previous = [], None
    while True:
        D = sqdist(X, C)
        labels = D.argmin(axis=1)
        trace.append(D.min(axis=1).sum())
        if np.array_equal(labels, previous):
            return np.array(trace)
        for j in np.unique(labels):
            C[j] = X[labels == j].mean(axis=0)
        previous = labels
