"""The origin acts as one of your seeds, as happens when the unfilled rows of an array of zeros are
measured too. Use only the rows drawn so far."""


def kpp_seeds(X, k, rng):
    seeds = np.zeros((k, X.shape[1]))
    seeds[0] = X[rng.integers(len(X))]
    for j in range(1, k):
        seeds[j] = X[rng.choice(len(X), p=kpp_weights(X, seeds))]
    return seeds
