"""You always return the largest candidate. Do you choose by inertia, which more clusters always
lower? Or do you compare the candidates themselves, as `max` does with a dictionary's keys? Compare
their mean silhouettes."""


def choose_k(X, ks, seed):
    return min(ks, key=lambda k: kmeans(X, k, seed)[1])
