"""Calls a column constant when its deviation is below what the statement promises."""


def standardize(X):
    deviation = X.std(axis=0)
    return (X - X.mean(axis=0)) / np.where(deviation < 1e-7, 1, deviation)
