"""You round the chance agreement E down, as `//` does. It is an average, and need not be a whole
number."""

from right.by_counts import adjusted_rand


def index(T, A, B, N):
    if T == A == B:
        return 1.0
    E = A * B // N
    return (T - E) / ((A + B) / 2 - E)
