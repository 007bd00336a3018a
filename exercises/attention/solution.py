# Expected values come from this file, and learners see it once they pass. Small functions let each
# file in mistakes/ and right/ replace just one of them.
import numpy as np
from given import scores


def softmax(S):
    powers = np.exp(S - S.max(axis=1, keepdims=True))
    return powers / powers.sum(axis=1, keepdims=True)


def scaled_scores(Q, K):
    return scores(Q, K) / np.sqrt(Q.shape[1])


def attention(Q, K, V):
    weights = softmax(scaled_scores(Q, K))
    return weights @ V, weights  # The product raises ValueError if K and V do not pair up.
