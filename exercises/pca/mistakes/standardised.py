"""You divide each column by its deviation. That is often wise, but it is a separate step: here the
data are only centred."""

from right.by_covariance import pca


def prepared(X):
    deviation = X.std(axis=0)
    return (X - X.mean(axis=0)) / np.where(deviation > 0, deviation, 1)
