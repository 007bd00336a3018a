"""You subtract one number, the mean of the whole array. Each column has a mean of its own."""

from right.by_covariance import pca


def prepared(X):
    return X - X.mean()
