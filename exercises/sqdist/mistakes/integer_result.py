"""Your distances have lost their fractions, as happens in an array of integers. Check the `dtype`
of the array that you fill."""


def sqdist(X, C):
    D = np.full((len(X), len(C)), 0)
    for j, c in enumerate(C):
        D[:, j] = ((X - c) ** 2).sum(axis=1)
    return D
