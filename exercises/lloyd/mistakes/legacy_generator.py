"""You draw the start with NumPy's older generator (`np.random.seed` or `RandomState`), which picks
other rows for the same seed. Use `np.random.default_rng(seed)`."""


def lloyd(X, k, seed):
    return lloyd_from(X, random_rows(X, k, np.random.RandomState(seed)))
