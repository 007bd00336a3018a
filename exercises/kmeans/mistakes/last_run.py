"""You return your last run, not your best. Check that you update the lowest inertia so far, and
return what you kept."""


def kmeans(X, k, seed):
    rng = np.random.default_rng(seed)
    for _ in range(10):
        best = lloyd_from(X, kpp_seeds(X, k, rng))
    return best
