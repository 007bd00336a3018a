"""Your weights follow the distance, not its square."""


def kpp_weights(X, chosen):
    nearest = np.linalg.norm(X[:, None] - chosen, axis=2).min(axis=1)
    return nearest / nearest.sum()
