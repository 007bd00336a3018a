def choose_k(X, ks, seed):
    return max(ks, key=lambda k: silhouette(X, kmeans(X, k, seed)[0]))
