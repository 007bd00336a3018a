"""A function for each part of the formula, so that a mistake need replace only one."""

import numpy as np


def centre(column):
    return column.mean()


def scale(column):
    return column.std()


def rescaled(column):
    if column.min() == column.max():
        return np.zeros(len(column))
    return (column - centre(column)) / scale(column)


def standardize(X):
    return np.column_stack([rescaled(column) for column in X.T])
