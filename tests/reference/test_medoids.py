from itertools import combinations

import numpy as np
import pytest

from reference.medoids import medoids_from


@pytest.mark.parametrize("k", [1, 2, 3])
def test_finds_what_brute_force_finds(k):
    x = np.array([0, 1, 2, 20, 21, 23, 50, 51, 52, 70.0])
    distances = abs(x - x[:, np.newaxis])
    medoids, total = medoids_from(distances, np.arange(k))
    totals = (distances[list(rows)].min(axis=0).sum() for rows in combinations(range(len(x)), k))
    assert total == distances[medoids].min(axis=0).sum() == min(totals)
