def kpp_seeds(X, k, rng):
    seeds = X[[int(rng.random() * len(X))]]
    for _ in range(k - 1):
        edges = sqdist(X, seeds).min(axis=1).cumsum()
        row = np.searchsorted(edges, rng.random() * edges[-1], side="right")
        seeds = np.vstack([seeds, X[row]])
    return seeds
