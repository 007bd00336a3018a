"""You return the components themselves. Return the coordinates of the n points along them."""

from right.by_covariance import components, prepared


def pca(X, m):
    return components(prepared(X), m)
