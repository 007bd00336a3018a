def lloyd_from(X, C):
    *_, last = rounds(X, C)
    return last.labels, cost(X, last.labels, last.before)
