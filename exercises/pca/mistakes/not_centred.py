"""You do not centre the data, so your first component points at the mean, not along the spread."""

from right.by_covariance import pca


def prepared(X):
    return X
