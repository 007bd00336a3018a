"""You draw every row uniformly. After the first, the probabilities must follow the squared
distances."""


def kpp_seeds(X, k, rng):
    drawn = [int(rng.integers(len(X)))]
    while len(drawn) < k:
        drawn.append(int(rng.choice(np.flatnonzero(kpp_weights(X, X[drawn])))))
    return X[drawn]
