import numpy as np

from reference.dbscan import NOISE, dbscan
from reference.distances import sqdist


def _together(labels):
    return labels[:, None] == labels


def _near_and_core(X, eps, min_samples):
    near = sqdist(X, X) <= eps**2
    return near, near.sum(axis=1) >= min_samples


def _cores_right(returned, expected, core):
    same = np.array_equal(_together(returned[core]), _together(expected[core]))
    return same and (returned[core] != NOISE).all()


def _right_for(returned, X, eps, min_samples):
    """Whether the noise and the core points are as these other settings would have them."""
    _, core = _near_and_core(X, eps, min_samples)
    other = dbscan(X, eps, min_samples)
    return np.array_equal(returned == NOISE, other == NOISE) and _cores_right(returned, other, core)


def unlabelled(returned, expected, X, eps, min_samples):
    """Some of your labels are still `None`. A point that no cluster takes in must end as −1."""
    return None in list(returned)


def noise_mislabelled(returned, expected, X, eps, min_samples):
    """Your clusters are right, but your noise points have labels of their own. Each must be −1."""
    noise = expected == NOISE
    _, core = _near_and_core(X, eps, min_samples)
    apart = not np.isin(returned[noise], [NOISE, *returned[~noise]]).any()
    return noise.any() and apart and _cores_right(returned, expected, core)


def borders_left_as_noise(returned, expected, X, eps, min_samples):
    """Your core points are right, but some border points stay noise. A point that looked like noise
    when you first met it must still join a cluster that reaches it later."""
    _, core = _near_and_core(X, eps, min_samples)
    lost = (returned == NOISE) & (expected != NOISE)
    return lost.any() and _cores_right(returned, expected, core)


def cluster_taken_for_noise(returned, expected, X, eps, min_samples):
    """One whole cluster comes out as noise, and the others are right. Is its number −1, or the
    value that marks a point as not yet labelled? Check where your count starts, and when it goes
    up."""
    _, core = _near_and_core(X, eps, min_samples)
    same = np.array_equal(_together(returned[core]), _together(expected[core]))
    return same and NOISE in returned[core] and (returned[expected == NOISE] == NOISE).all()


def one_neighbour_too_few(returned, expected, X, eps, min_samples):
    """Your core points need one neighbour too few. Do you count the point itself twice?"""
    return np.array_equal(returned == NOISE, dbscan(X, eps, min_samples - 1) == NOISE) and (
        (returned == NOISE).sum() < (expected == NOISE).sum() or None
    )


def joined_by_a_border(returned, expected, X, eps, min_samples):
    """You join two clusters that only share a border point. It goes to one of them, and does not
    connect them."""
    near, core = _near_and_core(X, eps, min_samples)
    contested = any(len(set(expected[row & core])) > 1 for row in near)
    return contested and len(set(returned)) < len(set(expected))


def repeated_points(returned, expected, X, eps, min_samples):
    """Your function goes wrong only when points repeat. Every copy is a neighbour, at distance 0,
    and gets a label of its own."""
    return len(np.unique(X, axis=0)) < len(X)


def radius_squared(returned, expected, X, eps, min_samples):
    """Your neighbours reach to a distance of `eps` squared. Square both sides, or neither."""
    return _right_for(returned, X, eps**2, min_samples)


def wrong_radius(returned, expected, X, eps, min_samples):
    """Your clusters are right for another radius than `eps`. Compare a distance with `eps`, or a
    squared distance with `eps ** 2`, and remember that `sqdist` gives squares."""
    radii = (eps**0.5, eps**0.25, (2 * eps) ** 0.5, 2 * eps, eps / 2)
    return any(_right_for(returned, X, radius, min_samples) for radius in radii)


def clusters_split(returned, expected, X, eps, min_samples):
    """You split clusters that a chain of core points connects. Keep growing a cluster until it
    gains no more points, in whatever order the rows come."""
    _, core = _near_and_core(X, eps, min_samples)
    theirs, ours = _together(returned[core]), _together(expected[core])
    return (
        (returned[core] != NOISE).all()
        and (theirs <= ours).all()
        and ((theirs != ours).any() or None)
    )


def clusters_share_a_number(returned, expected, X, eps, min_samples):
    """Your noise is right, but all your clusters have the same label. Each needs a new number."""
    return np.array_equal(returned == NOISE, expected == NOISE) and len({*returned, NOISE}) == 2


def cluster_without_core(returned, expected, X, eps, min_samples):
    """Some of your clusters have no core point. Start one only from a point with at least
    `min_samples` neighbours, each counted once."""
    _, core = _near_and_core(X, eps, min_samples)
    return True if set(returned) - {*returned[core], NOISE} else None


def grows_too_little(returned, expected, X, eps, min_samples):
    """Your clusters are only parts of the right ones, so you miss core points or their neighbours.
    Look for neighbours among all the rows, and wherever you test a point, ask for `min_samples` or
    more, itself included."""
    kept = returned != NOISE
    _, core = _near_and_core(X, eps, min_samples)
    apart = _together(returned[kept & core]) <= _together(expected[kept & core])
    return (expected[kept] != NOISE).all() and apart.all()


def grows_too_far(returned, expected, X, eps, min_samples):
    """Your clusters take in points that their core points do not reach. Check the distance, over
    all the columns, and that a point passes its cluster on only if it has enough neighbours of its
    own."""
    _, core = _near_and_core(X, eps, min_samples)
    whole = _together(returned[core]) >= _together(expected[core])
    return (returned[expected != NOISE] != NOISE).all() and whole.all()
