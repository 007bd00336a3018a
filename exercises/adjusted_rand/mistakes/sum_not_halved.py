"""Your denominator starts from A + B. It should start from their mean."""

from right.by_counts import adjusted_rand


def index(T, A, B, N):
    if A + B == 0:
        return 1.0
    E = A * B / N
    return (T - E) / (A + B - E)
