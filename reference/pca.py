"""Principal component analysis: the directions along which the data vary most."""

import numpy as np

from reference.arrays import Floats


def pca(X: Floats, m: int) -> Floats:
    """The (n, m) coordinates of the centred points along the m leading components.

    A component and its negative are equally right, so each column's sign is arbitrary.
    """
    centred = X - X.mean(axis=0)
    _, _, components = np.linalg.svd(centred, full_matrices=False)  # rows, by falling variance
    projected: Floats = centred @ components[:m].T
    return projected
