"""You rescale the columns before clustering. Cluster `X` as it is given."""


def choose_k(X, ks, seed):
    Z = (X - X.mean(axis=0)) / (X.std(axis=0) + 1e-12)
    return max(ks, key=lambda k: silhouette(Z, kmeans(Z, k, seed)[0]))
