"""Never forms the components: the coordinates are the left singular vectors, stretched."""


def pca(X, m):
    left, spreads, _ = np.linalg.svd(X - X.mean(axis=0), full_matrices=False)
    return -(left * spreads)[:, :m]
