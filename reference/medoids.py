"""k-medoids: like k-means, but each centre is one of the points and distances are not squared."""

import numpy as np

from reference.arrays import Floats, Labels


def medoids_from(distances: Floats, medoids: Labels) -> tuple[Labels, float]:
    """The medoids' row numbers and the total distance, once no single swap would lower it.

    Only the (n, n) `distances` are needed, so they can measure anything, not just vectors.
    """
    total = distances[medoids].min(axis=0).sum()
    while True:
        others = (np.delete(medoids, j) for j in range(len(medoids)))
        kept = (distances[rows].min(axis=0, initial=np.inf) for rows in others)
        swapped = np.array([np.minimum(distances, nearest).sum(axis=1) for nearest in kept])
        if swapped.min() >= total:  # (k, n): the total with medoid j swapped for point i
            return medoids, float(total)
        j, i = np.unravel_index(swapped.argmin(), swapped.shape)
        medoids, total = np.append(np.delete(medoids, j), i), swapped[j, i]
