"""A function for each part of the formula, so that a mistake need replace only one."""

from collections import Counter


def pairs(m):
    return m * (m - 1) / 2


def together(labels):
    return sum(pairs(size) for size in Counter(labels).values())


def index(T, A, B, N):
    if T == A == B:
        return 1.0
    E = A * B / N
    return (T - E) / ((A + B) / 2 - E)


def adjusted_rand(a, b):
    return index(together(zip(a, b, strict=True)), together(a), together(b), pairs(len(a)))
