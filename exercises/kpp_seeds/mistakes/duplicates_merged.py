"""You treat repeated rows as one. Every copy has its own chance of being drawn."""


def kpp_seeds(X, k, rng):
    rows = np.unique(X, axis=0)
    drawn = [rng.choice(len(rows))]
    for _ in range(k - 1):
        drawn.append(rng.choice(len(rows), p=kpp_weights(rows, rows[drawn])))
    return rows[drawn]
