"""You always return the largest candidate. That is what choosing by the lowest inertia does, since
more clusters always fit better. Compare mean silhouettes."""


def choose_k(X, ks, seed):
    return min(ks, key=lambda k: kmeans(X, k, seed)[1])
