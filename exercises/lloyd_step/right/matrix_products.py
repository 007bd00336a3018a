"""Expands the square, drops the term that every centroid shares, and sums by a product."""


def lloyd_step(X, C):
    labels = ((C**2).sum(axis=1) - 2 * X @ C.T).argmin(axis=1)
    members = np.eye(len(C))[labels].T
    sizes = members.sum(axis=1, keepdims=True)
    return labels, np.where(sizes > 0, members @ X / sizes.clip(1), C)
