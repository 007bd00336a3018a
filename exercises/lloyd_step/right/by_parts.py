"""A function for each part of the round, so that a mistake need replace only one."""

import numpy as np


def assign(X, C):
    return np.array([np.linalg.norm(C - x, axis=1).argmin() for x in X])


def centre(members, old):
    return members.mean(axis=0) if len(members) else old


def lloyd_step(X, C):
    labels = assign(X, C)
    return labels, np.array([centre(X[labels == j], C[j]) for j in range(len(C))])
