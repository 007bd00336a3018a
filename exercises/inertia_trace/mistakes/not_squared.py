"""You add up the distances. Inertia adds up their squares, and only that sum is sure never to
rise."""


def cost(X, labels, C):
    return float(np.linalg.norm(X - C[labels], axis=1).sum())
