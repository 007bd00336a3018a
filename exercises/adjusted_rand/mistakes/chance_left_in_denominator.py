"""You take the chance agreement E off the top of the fraction, but not off the bottom."""

from right.by_counts import adjusted_rand


def index(T, A, B, N):
    return (T - A * B / N) / ((A + B) / 2) if A + B else 1.0
