"""Stops on `np.allclose`, expands the square, and takes the inertia before the last update."""


def lloyd(X, k, seed):
    C = X[np.random.default_rng(seed).choice(len(X), k, replace=False)]
    for _ in range(300):
        D = (X**2).sum(axis=1)[:, None] - 2 * X @ C.T + (C**2).sum(axis=1)
        members = D.argmin(axis=1) == np.arange(k)[:, None]
        sizes = members.sum(axis=1, keepdims=True)
        old, C = C, np.where(sizes, members @ X / np.maximum(sizes, 1), C)
        if np.allclose(old, C):
            break
    return D.argmin(axis=1), ((X - old[D.argmin(axis=1)]) ** 2).sum()
