"""You choose the lowest mean silhouette. Unlike inertia, higher is better."""


def choose_k(X, ks, seed):
    return min(ks, key=lambda k: silhouette(X, kmeans(X, k, seed)[0]))
