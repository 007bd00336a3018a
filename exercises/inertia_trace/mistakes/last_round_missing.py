"""Your trace is one entry short: you stop before recording the last round, the one in which nothing
changes."""


def inertia_trace(X, k, seed):
    start = random_rows(X, k, np.random.default_rng(seed))
    trace = []
    for step in rounds(X, start):
        if np.allclose(step.before, step.after):
            break
        trace.append(cost(X, step.labels, step.before))
    return trace
