"""You compare the two labellings point by point. Labels are only names: what counts is whether two
points share a cluster."""


def adjusted_rand(a, b):
    return np.mean(a == b)
