"""You keep the run with the highest inertia. Lower is better."""


def kmeans(X, k, seed):
    rng = np.random.default_rng(seed)
    runs = (lloyd_from(X, kpp_seeds(X, k, rng)) for _ in range(10))
    return max(runs, key=lambda run: run[1])
