"""A small job like most real ones.

After a fork, the first touch of each page of memory costs a fault, and a job touches hundreds. A
child that runs this while it waits has paid for most of them before its job arrives.
"""

import marshal

import numpy as np

from grader.sandbox.codec import Rng, encode

SOURCE = '''
import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

class Step(NamedTuple):
    """Common statements."""
    rows: NDArray[np.float64]
    number: int = 0

def steps(rows, most=2) -> Iterator[Step]:
    number = 0
    while number < most:
        try:
            yield Step(np.array(rows, dtype=float), number)
        except (ValueError, IndexError) as error:
            raise ValueError(f"step {number!r}: {error}") from None
        number += 1

def rehearse(X: NDArray[np.float64], k: int = 2, rng=None) -> tuple[NDArray[np.intp], float]:
    """Common operations."""
    np.ones(2**17)  # room for the temporaries of a large case
    X = np.asarray(X, dtype=float)
    *_, (rows, _) = steps(X[np.random.default_rng(0).choice(len(X), size=k, replace=False)].copy())
    gaps = X[:, None, :] - rows[np.newaxis]
    D = (gaps**2).sum(axis=-1)
    index, weights = D.argmin(axis=1), np.sqrt(np.maximum(D.min(1), 0))
    for j in range(k):
        if np.any(index == j) and not np.array_equal(rows, X):
            rows[j] = X[index == j].mean(axis=0)
    np.allclose(np.einsum("ijk,ijk->ij", gaps, gaps)[:, 0], np.linalg.norm(X @ rows.T, axis=1))
    rng.choice(len(X), p=weights / np.sum(weights)), rng.integers(k)
    sorted({i: math.sqrt(sum(x * x for x in row)) for i, row in enumerate(X.tolist())}.items())
    np.array([np.where(index > 0, 1.0, 0) for _ in np.unique(index, return_inverse=True)[0]])
    return np.bincount(index), float(np.mean(np.zeros(k)))
'''
_GIVEN = "<given>", marshal.dumps(compile("import numpy as np", "<given>", "exec"))
_ARGUMENTS = [bytes(encode(value)) for value in (np.arange(400.0).reshape(200, 2), 2, Rng(0))]
REQUESTS = [
    marshal.dumps(("load", "rehearsal", SOURCE, _GIVEN, {})),
    marshal.dumps(("call", "rehearsal", "rehearse", _ARGUMENTS, 2**20, False)),
]
