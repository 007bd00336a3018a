"""Your loop always stops after one round. If it compares the old centroids with the new, are they
the same array? `old = C` does not copy."""


def inertia_trace(X, k, seed):
    C = random_rows(X, k, np.random.default_rng(seed))
    trace = []
    for _ in range(MAX_ROUNDS):
        old = C
        trace.append(sqdist(X, C).min(axis=1).sum())
        C[:] = lloyd_step(X, C)[1]
        if ((C - old) ** 2).sum() < TOLERANCE:
            break
    return trace
