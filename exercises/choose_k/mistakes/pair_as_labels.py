"""You pass the whole result of `kmeans` to `silhouette`. It is a pair, of which only one part is
the labels."""


def choose_k(X, ks, seed):
    return max(ks, key=lambda k: silhouette(X, kmeans(X, k, seed)))
