"""Each distance in a row includes the ones before it. Start the total again for every centroid."""


def sqdist(X, C):
    D = np.zeros((len(X), len(C)))
    for i, x in enumerate(X.tolist()):
        total = 0.0
        for j, c in enumerate(C.tolist()):
            for a, b in zip(x, c, strict=True):
                total += (a - b) ** 2
            D[i, j] = total
    return D
