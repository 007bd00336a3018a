"""Joins the core points first, and then gives each border point to its nearest one."""


def dbscan(X, eps, min_samples):
    D = np.sqrt(sqdist(X, X))
    core = (eps >= D).sum(axis=1) >= min_samples
    D[:, ~core] = np.inf
    names = np.arange(len(X)) + 1
    for i in np.flatnonzero(core):
        names[(names[:, None] == names[D[i] <= eps]).any(axis=1)] = names[i]
    return np.where(D.min(axis=1) <= eps, names[D.argmin(axis=1)], -1)
