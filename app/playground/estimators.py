"""scikit-learn's clustering methods, set up for points in any units."""

import numpy as np
from sklearn.cluster import DBSCAN, AgglomerativeClustering
from sklearn.mixture import GaussianMixture
from sklearn.neighbors import KDTree
from threadpoolctl import ThreadpoolController

from reference.arrays import Floats, Labels
from reference.standardize import standardize

# On problems this small, extra threads only wait for each other: a mixture took ten times as long.
_POOLS = ThreadpoolController()
_POOLS.limit(limits=1)


def suggest_eps(X: Floats, neighbours: int) -> float:
    """A radius within which nearly every point has enough neighbours."""
    reach, _ = KDTree(X).query(X, k=min(max(neighbours, 2), len(X)))
    eps = 1.3 * np.quantile(reach[:, -1], 0.9) or np.ptp(X, axis=0).max() / 100 or 1
    return float(f"{eps:.2g}")


def dbscan(X: Floats, eps: float, neighbours: int) -> Labels:
    return np.asarray(DBSCAN(eps, min_samples=neighbours, algorithm="kd_tree").fit_predict(X))


def mixture(X: Floats, k: int) -> Labels:
    # A start from k-means inherits its mistakes, so try several random ones where there is time.
    if len(X) * k <= 3000:
        model = GaussianMixture(k, n_init=8, init_params="random_from_data", random_state=0)
    else:
        model = GaussianMixture(k, random_state=0)
    # The model is the same in any units, but the padding of its covariances suits unit variance.
    with _POOLS.limit(limits=1, user_api="openmp"):  # This limit is for each thread to set.
        return np.asarray(model.fit_predict(standardize(X)))


def hierarchical(X: Floats, k: int, linkage: str) -> Labels:
    return np.asarray(AgglomerativeClustering(k, linkage=linkage).fit_predict(X))
