"""You compare each score with the one just before it. Compare it with the best so far."""


def choose_k(X, ks, seed):
    best, best_score = None, -np.inf
    for k in ks:
        score = silhouette(X, kmeans(X, k, seed)[0])
        if score > best_score:
            best = k
        best_score = score
    return best
