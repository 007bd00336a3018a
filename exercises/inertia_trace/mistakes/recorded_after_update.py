"""You record each inertia after the centroids have moved. Record it straight after the assignment,
with the centroids that the points were assigned to."""


def inertia_trace(X, k, seed):
    start = random_rows(X, k, np.random.default_rng(seed))
    return [cost(X, step.labels, step.after) for step in rounds(X, start)]
