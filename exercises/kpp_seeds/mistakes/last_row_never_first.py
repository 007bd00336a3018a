"""The last row of `X` is never your first seed. `rng.integers` leaves out its upper bound."""


def kpp_seeds(X, k, rng):
    seeds = [X[rng.integers(0, len(X) - 1)]]
    for _ in range(1, k):
        seeds.append(X[rng.choice(len(X), p=kpp_weights(X, np.array(seeds)))])
    return np.array(seeds)
