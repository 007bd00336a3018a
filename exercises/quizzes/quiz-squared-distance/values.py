import numpy as np

from reference.distances import sqdist
from reference.figures.pictures import point


def values(rng):
    x = rng.integers(0, 10, 3)
    differences = rng.choice([-4, -3, -2, 2, 3, 5], 3, replace=False)
    answer = sqdist(x[np.newaxis], (x - differences)[np.newaxis]).item()
    return {
        "x": point(x),
        "c": point(x - differences),
        "differences": differences,
        "squares": differences**2,
        "answer": answer,
        "root": answer**0.5,
        "manhattan": abs(differences).sum(),
    }
