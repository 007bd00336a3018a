"""Your first seed is always the first row of `X`. Draw it uniformly."""


def kpp_seeds(X, k, rng):
    seeds = X[:1]
    for _ in range(k - 1):
        seeds = np.vstack([seeds, X[rng.choice(len(X), p=kpp_weights(X, seeds))]])
    return seeds
