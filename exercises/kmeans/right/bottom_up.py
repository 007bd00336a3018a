"""Draws nothing: it merges the cheapest pair of clusters until k remain, then runs Lloyd's loop."""


def kmeans(X, k, seed):
    C, sizes = X.copy(), np.ones(len(X))
    D = sqdist(C, C) + np.diag(np.full(len(X), np.inf))
    for _ in range(len(X) - k):
        i, j = divmod((D / np.add.outer(1 / sizes, 1 / sizes)).argmin(), len(X))
        C[i] = np.average(C[[i, j]], axis=0, weights=sizes[[i, j]])
        sizes[i] += sizes[j]
        C[j] = np.inf
        D[i] = D[:, i] = sqdist(C, C[[i]])[:, 0]
        D[j] = D[:, j] = D[i, i] = np.inf
    return lloyd_from(X, C[np.isfinite(C[:, 0])])
