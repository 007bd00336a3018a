import numpy as np
import pytest
from sklearn.datasets import make_blobs, make_moons

from reference import datasets


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (datasets.four_blobs, make_blobs(600, centers=4, cluster_std=0.9, random_state=7)),
        (datasets.overlapping_blobs, make_blobs(2000, centers=10, cluster_std=1.1, random_state=3)),
        (datasets.two_moons, make_moons(500, noise=0.07, random_state=0)),
    ],
)
def test_blobs_and_moons_are_scikit_learns(ours, theirs):
    np.testing.assert_equal(tuple(ours()), theirs)
