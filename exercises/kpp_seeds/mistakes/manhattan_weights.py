"""Your weights come from the sum of absolute differences. They need the Euclidean distance."""


def kpp_weights(X, chosen):
    nearest = np.abs(X[:, None] - chosen).sum(axis=2).min(axis=1) ** 2
    return nearest / nearest.sum()
