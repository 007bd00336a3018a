"""The assignment step for data too large to handle all at once."""

import numpy as np

from reference.arrays import Floats, Labels
from reference.distances import sqdist

BUDGET = 8 * 2**20
"""Bytes to spend on the (rows, k, d) differences of one chunk."""


def nearest_chunked(X: Floats, C: Floats) -> Labels:
    """The index of each point's nearest centroid, in memory that does not grow as n × k × d."""
    rows = max(1, BUDGET // C.nbytes)
    labels = np.empty(len(X), dtype=np.intp)
    for start in range(0, len(X), rows):
        chunk = slice(start, start + rows)
        labels[chunk] = sqdist(X[chunk], C).argmin(axis=1)
    return labels
