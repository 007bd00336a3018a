def sqdist(X, C):
    return np.column_stack([np.linalg.norm(X - c, axis=1) ** 2 for c in C])
