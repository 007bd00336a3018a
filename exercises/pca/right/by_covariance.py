"""A function for each step, so that a mistake need replace only one."""

import numpy as np


def prepared(X):
    return X - X.mean(axis=0)


def components(X, m):
    _, vectors = np.linalg.eigh(X.T @ X / len(X))
    return vectors[:, ::-1][:, :m]


def pca(X, m):
    X = prepared(X)
    return X @ components(X, m)
