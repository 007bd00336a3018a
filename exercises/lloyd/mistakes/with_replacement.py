"""You draw the starting rows with replacement, which picks other rows and can pick one twice. Use
the line in the statement exactly."""


def random_rows(X, k, rng):
    return X[rng.choice(len(X), k)]
