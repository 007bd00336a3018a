"""A small job like most real ones.

After a fork, the first touch of each page of memory costs a fault, and a job touches hundreds. A
child that runs this while it waits has paid for most of them before its job arrives.
"""

import numpy as np

from grader.sandbox.codec import Rng, encode

SOURCE = '''
import numpy as np
from numpy.typing import NDArray

def rehearse(X: NDArray[np.float64], k: int = 2, rng=None):
    """Common operations."""
    np.ones(2**17)  # room for the temporaries of a large case
    X = np.asarray(X, dtype=float)
    rows = X[rng.choice(len(X), size=k, replace=False)].copy()
    D = ((X[:, None, :] - rows[None]) ** 2).sum(axis=-1)
    index, weights = D.argmin(axis=1), np.sqrt(np.maximum(D.min(1), 0))
    for j in range(k):
        if np.any(index == j) and not np.array_equal(rows, X):
            rows[j] = X[index == j].mean(axis=0)
    np.allclose(np.einsum("ij,ij->i", X, X), np.linalg.norm(X @ rows.T, axis=1))
    rng.choice(len(X), p=weights / np.sum(weights)), rng.integers(k)
    return np.array([np.where(index > 0, 1.0, 0) for _ in np.unique(index)]), np.bincount(index)
'''
ARGUMENTS: list[bytes] = [
    bytes(encode(value)) for value in (np.arange(64.0).reshape(32, 2), 2, Rng(0))
]
