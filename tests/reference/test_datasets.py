import subprocess
import sys

import numpy as np
import pytest
from sklearn.datasets import load_wine, make_blobs, make_moons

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


def test_the_wines_are_scikit_learns_and_do_not_import_it():
    np.testing.assert_equal(tuple(datasets.wine()), load_wine(return_X_y=True))
    script = "import sys, reference.datasets as d; d.wine(); sys.exit('sklearn' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
