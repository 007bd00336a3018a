import numpy as np


def valid(Q, K, V):
    """Returns a sentence for an input that breaks the statement's promises.

    It screens the cases, the probes, counterexamples and learners' own inputs.
    """
    if not all(A.ndim == 2 and A.size and np.isfinite(A).all() for A in (Q, K, V)):
        return "`Q`, `K` and `V` must be two-dimensional arrays of finite numbers."
    if Q.shape[1] != K.shape[1]:
        return "Queries and keys must have the same length."
    return None


# For what a tolerance cannot say. It runs once the values match, and learners see its docstring.
def check(returned, expected, Q, K, V):
    """No weight may be negative, however slightly."""
    _, weights = returned
    return "A weight is negative." if (weights < 0).any() else None
