"""Draws other starts, and settles a tie the other way. So it agrees only if the winner is clear."""


def choose_k(X, ks, seed):
    scores = {k: round(silhouette(X, kmeans(X, k, seed + 1)[0]), 6) for k in ks}
    return sorted(ks, key=scores.get)[-1]
