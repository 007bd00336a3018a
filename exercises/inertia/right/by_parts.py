"""A function for each part of the definition, so that a mistake need replace only one."""

import numpy as np


def centre(members):
    return members.mean(axis=0)


def spread(members):
    return ((members - centre(members)) ** 2).sum()


def inertia(X, labels):
    return sum(spread(X[labels == label]) for label in np.unique(labels))
