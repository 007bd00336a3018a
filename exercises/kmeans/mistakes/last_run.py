"""You return your last run, not your best. Check that you update the lowest inertia so far, and
return what you kept."""


def kmeans(X, k, seed, restarts=10):
    rng = np.random.default_rng(seed)
    for _ in range(restarts):
        best = lloyd_from(X, kpp_seeds(X, k, rng))
    return best
