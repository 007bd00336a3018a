"""You draw the right rows, but return them in the order in which they stand in `X`. Keep the order
of drawing."""


def kpp_seeds(X, k, rng):
    chosen = np.arange(len(X)) == rng.integers(len(X))
    for _ in range(k - 1):
        chosen[rng.choice(len(X), p=kpp_weights(X, X[chosen]))] = True
    return X[chosen]
