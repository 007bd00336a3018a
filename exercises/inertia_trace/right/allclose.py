"""Stops on `np.allclose`, and expands the square."""


def sqdist(X, C):
    return (X**2).sum(axis=1)[:, None] - 2 * X @ C.T + (C**2).sum(axis=1)


def rounds(X, C):
    for _ in range(MAX_ROUNDS):
        step = Round(C, *lloyd_step(X, C))
        yield step
        if np.allclose(C, step.after):
            return
        C = step.after
