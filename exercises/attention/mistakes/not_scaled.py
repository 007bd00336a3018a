"""You leave the dot products unscaled. They grow with the length of the vectors, so that in a large
model one key would take nearly all the weight."""

# A known mistake: the solution with one part replaced. A submission that gives the same wrong
# results, however it is written, is told the docstring above. Explain, but do not give the answer.


def scaled_scores(Q, K):
    return scores(Q, K)
