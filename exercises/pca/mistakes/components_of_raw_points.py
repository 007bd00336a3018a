"""You project the centred points, but find the components from the original ones. Both steps need
the centred data."""

from right.by_covariance import components, prepared


def pca(X, m):
    return prepared(X) @ components(X, m)
