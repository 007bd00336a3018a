# A symptom covers a family of mistakes. The first function that is true of every failing input has
# its docstring shown, so put the most specific first.
import numpy as np


def softmax_down_columns(returned, expected, Q, K, V):
    """Your weights add up to 1 down each column. It is each query's row that must."""
    return np.allclose(returned[1].sum(axis=0), 1)


def large_scores(returned, expected, Q, K, V):
    """Your function goes wrong only on large scores, where `np.exp` overflows or gives 0. Within a
    row, only the differences between the scores matter."""
    return np.abs(Q @ K.T).max() > 100


def mismatch_accepted(returned, expected, Q, K, V):
    """Your values are right, but you do not raise `ValueError` when `K` and `V` do not pair up."""
    return len(K) != len(V)
