"""Your loop stops as soon as one centroid stays put. It must go on until they all do."""


def lloyd_from(X, C):
    for step in rounds(X, C):
        if (step.before == step.after).all(axis=1).any():
            break
    return step.labels, cost(X, step.labels, step.after)
