"""Each of your centroids has the same value in every column: you average all of a cluster's numbers
together. Each column needs its own mean."""

from right.by_parts import lloyd_step


def centre(members, old):
    return np.full(len(old), members.mean()) if len(members) else old
