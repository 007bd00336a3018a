# Every solution can use these names, and `np`, without importing them. Name them in the statement.


def scores(Q, K):
    return Q @ K.T
