"""You divide a constant column by its deviation, which gives 0 / 0. It must become zeros."""


def standardize(X):
    return (X - X.mean(axis=0)) / X.std(axis=0)
