"""You always take the farthest row. k-means++ draws at random, and only favours far rows, so that
an outlier is not certain to be picked."""


def kpp_seeds(X, k, rng):
    drawn = [int(rng.integers(len(X)))]
    while len(drawn) < k:
        drawn.append(int(np.argmax(kpp_weights(X, X[drawn]))))
    return X[drawn]
