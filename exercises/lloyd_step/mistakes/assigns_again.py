"""Your labels belong to the moved centroids. Return those from before the update: assigning again
is the next round's job."""

from right.by_parts import assign, centre


def lloyd_step(X, C):
    labels = assign(X, C)
    C = np.array([centre(X[labels == j], C[j]) for j in range(len(C))])
    return assign(X, C), C
