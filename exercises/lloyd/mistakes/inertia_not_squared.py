"""Your inertia adds up distances. It should add up their squares."""


def cost(X, labels, C):
    return float(np.linalg.norm(X - C[labels], axis=1).sum())
