"""You recognise a constant column only when its computed deviation is exactly 0. For a column such
as 0.1, 0.1, 0.1 rounding leaves about 1e-17, and dividing by that turns the column into ±1."""


def standardize(X):
    deviation = X.std(axis=0)
    return (X - X.mean(axis=0)) / np.where(deviation == 0, 1, deviation)
