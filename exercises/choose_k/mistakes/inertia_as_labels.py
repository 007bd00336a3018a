"""You give `silhouette` a single number, such as the inertia, in place of the labels. They are the
first part of what `kmeans` returns."""


def choose_k(X, ks, seed):
    return max(ks, key=lambda k: silhouette(X, kmeans(X, k, seed)[1]))
