"""Your result is that of your first run, which sometimes ends in a local minimum. Make several
runs, and see that their starts differ: a generator made afresh from the same seed repeats
itself."""


def kmeans(X, k, seed):
    return lloyd_from(X, kpp_seeds(X, k, np.random.default_rng(seed)))
