"""You turn a negative index into 0. Labellings can agree less than chance would have them."""

from right.by_counts import adjusted_rand


def index(T, A, B, N):
    if T == A == B:
        return 1.0
    E = A * B / N
    return max(0.0, (T - E) / ((A + B) / 2 - E))
