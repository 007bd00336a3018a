"""Finds one component at a time, and takes it out of the data."""


def pca(X, m):
    rest, columns = X - X.mean(axis=0), []
    for _ in range(m):
        power = rest.T @ rest
        for _ in range(10):
            power = np.linalg.matrix_power(power / power.trace(), 2)
        v = power[power.diagonal().argmax()]
        v = v / np.linalg.norm(v)
        columns.append(rest @ v)
        rest = rest - np.outer(columns[-1], v)
    return np.column_stack(columns)
