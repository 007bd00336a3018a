"""Your components are right, but you project the original points, which shifts every column.
Project the centred ones."""

from right.by_covariance import components, prepared


def pca(X, m):
    return X @ components(prepared(X), m)
