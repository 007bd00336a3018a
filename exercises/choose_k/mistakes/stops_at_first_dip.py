"""You stop at the first candidate that scores worse than the one before. The score can dip and then
rise higher, so try them all."""


def choose_k(X, ks, seed):
    best, best_score = None, -np.inf
    for k in ks:
        score = silhouette(X, kmeans(X, k, seed)[0])
        if score < best_score:
            break
        best, best_score = k, score
    return best
