# Another right solution, which must pass: it guards against cases that suit only one method.
# Whatever it does not define is taken from solution.py.


def softmax(S):
    return np.exp(S - np.logaddexp.reduce(S, axis=1, keepdims=True))
