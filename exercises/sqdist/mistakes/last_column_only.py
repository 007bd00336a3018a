"""Only the last column counts in your distances. Add each column's square to the total, and do not
overwrite it."""


def sqdist(X, C):
    D = np.zeros((len(X), len(C)))
    for t in range(X.shape[1]):
        D = np.subtract.outer(X[:, t], C[:, t]) ** 2
    return D
