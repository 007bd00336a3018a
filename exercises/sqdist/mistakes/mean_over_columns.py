"""You average the squared differences over the d columns. A squared distance is their sum."""


def sqdist(X, C):
    return np.square(X[:, None] - C).mean(axis=2)
