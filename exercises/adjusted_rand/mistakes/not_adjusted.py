"""You return the plain Rand index, the share of pairs on which the labellings agree. It is high
even for unrelated labellings, which is why the agreement expected by chance is taken off."""

from right.by_counts import adjusted_rand


def index(T, A, B, N):
    return (N + 2 * T - A - B) / N if N else 1.0
