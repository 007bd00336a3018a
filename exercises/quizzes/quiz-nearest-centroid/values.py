import numpy as np

from reference.distances import sqdist
from reference.figures.pictures import point, points

# No two are equally long, so there is never a tie.
OFFSETS = [(0, 4), (3, 3), (2, 3), (1, 4), (2, 4), (0, 5), (2, 5)]


def values(rng):
    x = rng.integers(5, 10, 2)
    C = x + rng.permuted(rng.choice(OFFSETS, 3, replace=False), axis=1) * rng.choice(
        [-1, 1], (3, 2)
    )
    [distances] = sqdist(x[np.newaxis], C)
    nearest = distances.argmin()
    named = {"x": point(x), "centroids": points(C), "distances": distances}
    for j in range(3):
        named |= {f"c{j}": point(C[j]), f"d{j}": distances[j], f"right{j}": j == nearest}
    return named | {"nearest": point(C[nearest])}
