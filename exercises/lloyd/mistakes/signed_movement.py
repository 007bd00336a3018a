"""You add up the centroids' movements with their signs, so a move in the negative direction looks
like convergence. Square the movements first."""


def rounds(X, C):
    for _ in range(MAX_ROUNDS):
        labels, moved = lloyd_step(X, C)
        yield Round(C, labels, moved)
        if (moved - C).sum() < TOLERANCE:
            return
        C = moved
