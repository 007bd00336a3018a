def inertia(X, labels):
    _, own, sizes = np.unique(labels, return_inverse=True, return_counts=True)
    sums = np.array([np.bincount(own, column) for column in X.T])
    return (X**2).sum() - (sums**2 / sizes).sum()
