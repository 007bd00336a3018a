"""You return the distances themselves. The exercise asks for their squares, so take no root."""


def sqdist(X, C):
    return np.linalg.norm(X[:, None] - C, axis=2)
