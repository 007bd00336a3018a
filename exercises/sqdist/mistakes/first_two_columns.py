"""Only the first two columns count in your distances. Points can have any number d of columns."""


def sqdist(X, C):
    return np.square(X[:, None, :2] - C[None, :, :2]).sum(axis=2)
