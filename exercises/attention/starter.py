import numpy as np


def attention(Q, K, V):
    """Scaled dot-product attention. Returns (output, weights)."""
    # Your code here. scores(Q, K) is already defined.
