import numpy as np

from reference.distances import sqdist
from reference.seeding import kpp_weights


def _excess_distance(draws, X):
    """By how many standard errors the later rows are farther out than they should be."""
    excess = variance = 0.0
    outcomes, counts = np.unique(draws, axis=0, return_counts=True)
    for seeds, count in zip(outcomes, counts, strict=True):
        for j in range(1, len(seeds)):
            weights = kpp_weights(X, seeds[:j])
            mean = weights @ weights
            excess += count * (weights[sqdist(X, seeds[j : j + 1]).argmin()] - mean)
            variance += count * (weights @ (weights - mean) ** 2)
    return excess / np.sqrt(variance)


def _first_is_uniform(draws, X):
    return _fits(np.array(draws)[:, :1], X)


def _leans(draws, X, direction):
    """Whether the later rows are clearly too far out (1) or in (-1). `None` if it is unclear."""
    if len(draws) == 1:
        return None
    excess = direction * _excess_distance(draws, X)
    return _first_is_uniform(draws, X) and (None if abs(excess) < 3 else excess > 0)


def _repeats(seeds, X):
    """Which seeds lie on an earlier one, or as good as."""
    return np.tril(sqdist(seeds, seeds) <= 1e-9 * X.var(), -1).any(axis=1)


def _spans(seeds, X, weigh):
    """For each draw, the ends of the part of [0, 1] that picks its row. Copies are adjacent."""
    spans, drawn = [], []
    for seed in seeds:
        weights = weigh(X, drawn) if drawn else np.ones(len(X))
        edges = np.append(0, weights.cumsum()) / weights.sum()
        copies = np.flatnonzero((seed == X).all(axis=1))
        spans.append(edges[[copies[0], copies[-1] + 1]])
        drawn.append(copies[0])
    return np.array(spans)


def _right(X, drawn):
    return kpp_weights(X, X[drawn])


def _independent(spans):
    return np.diff(spans).prod()


def _fits(draws, X, weigh=_right, chance=_independent):
    """Whether a G-test accepts that the draws come from this sampler."""
    outcomes, counts = np.unique(draws, axis=0, return_counts=True)
    wanted = len(draws) * np.array([chance(_spans(seeds, X, weigh)) for seeds in outcomes])
    if not (wanted > 0).all():
        return False
    return 2 * counts @ np.log(counts / wanted) < len(counts) + 4 * np.sqrt(2 * len(counts))


def _fits_any(draws, X, rules):
    """Whether one of the rules for the weights fits, with the rows drawn ruled out or not."""

    def ruled_out(rule):
        return lambda X, drawn: np.where(np.isin(range(len(X)), drawn), 0, rule(X, drawn))

    return any(_fits(draws, X, weigh) for rule in rules for weigh in (rule, ruled_out(rule)))


def indices_returned(draws, expected, X, k, rng):
    """You return the numbers of the rows. Return the rows themselves, as a (k, d) array."""
    return all(np.shape(draw) == (k,) and set(draw) <= set(range(len(X))) for draw in draws)


def transposed(draws, expected, X, k, rng):
    """Your result is transposed. Each seed should be a row."""
    return all(sqdist(np.transpose(draw), X).min(axis=1).max() == 0 for draw in draws)


def wrong_count(draws, expected, X, k, rng):
    """You return the wrong number of rows. There must be exactly k, the first draw included."""
    if draws is None:
        return None
    return all(np.shape(draw)[1] == X.shape[1] for draw in draws) and any(
        len(draw) != k for draw in draws
    )


def axis_lost(draws, expected, X, k, rng):
    """Your result loses an axis. It must have the shape (k, d), even when k or d is 1."""
    return all(np.ndim(draw) < 2 and np.size(draw) == expected.size for draw in draws)


def not_rows(draws, expected, X, k, rng):
    """Some of your seeds are not rows of `X`. Return the drawn rows exactly as they are: not
    rounded, shifted, stored as integers or left unfilled."""
    return (sqdist(np.concatenate(draws), X).min(axis=1) > 1e-18 * (X**2).max()).any()


def order_changed(draws, expected, X, k, rng):
    """You return the seeds sorted or reversed. Return them in the order in which they are drawn."""
    if len(draws) == 1:
        return None
    seeds = np.array(draws)
    in_order = k > 1 and (np.diff(seeds[..., 0]) >= 0).all()
    return _fits(seeds[:, ::-1], X) or (in_order and len(np.unique(seeds, axis=0)) > 2)


def not_the_nearest_seed(draws, expected, X, k, rng):
    """Your draws go wrong once there are several seeds. Weigh each row by its squared distance from
    the nearest of all the seeds so far: not from some of them, the farthest, or their mean."""
    if len(draws) == 1:
        repeats = _repeats(draws[0], X)
        return repeats.any() and not repeats[1]
    rules = [
        lambda X, drawn: sqdist(X, X[drawn]).max(axis=1),
        lambda X, drawn: sqdist(X, X[drawn]).sum(axis=1),
        lambda X, drawn: sqdist(X, X[drawn]).prod(axis=1),
        lambda X, drawn: sqdist(X, X[drawn]).prod(axis=1) ** (1 / len(drawn)),
        lambda X, drawn: np.sqrt(sqdist(X, X[drawn])).sum(axis=1) ** 2,
        lambda X, drawn: ((X - X[drawn].mean(axis=0)) ** 2).sum(axis=1),
        lambda X, drawn: _right(X, drawn[:1]),
        lambda X, drawn: _right(X, drawn[-1:]),
    ]
    return k > 2 and _fits_any(draws, X, rules)


def tiny_distances(draws, expected, X, k, rng):
    """Your draws go wrong only where distances are tiny. Round nothing, add no small constant to
    the weights, and treat only an exact 0 as zero."""
    steps = np.abs(np.diff(X, axis=0)).max(axis=1)
    return steps[steps > 0].min() < 1e-3


def another_distance(draws, expected, X, k, rng):
    """Your weights come from another distance. The squared Euclidean one adds up the squared
    differences of all d columns."""
    measures = [
        lambda gaps: gaps[..., 0] ** 2,
        lambda gaps: gaps[..., -1] ** 2,
        lambda gaps: (gaps[..., :2] ** 2).sum(axis=2),
        lambda gaps: (gaps**2).max(axis=2),
        lambda gaps: gaps.sum(axis=2) ** 2,
    ]
    rules = [lambda X, drawn, f=f: f(X[:, None] - X[drawn]).min(axis=1) for f in measures]
    return None if len(draws) == 1 else X.shape[1] > 1 and _fits_any(draws, X, rules)


def one_random_number(draws, expected, X, k, rng):
    """Your weights are right, but your draws share one random number. Take a fresh one from `rng`
    for each draw, and do not seed a generator inside the loop."""

    def shared(spans):
        return spans[:, 1].min() - spans[:, 0].max()

    chances = (shared, lambda spans: _independent(spans[:1]) * shared(spans[1:]))
    return None if len(draws) == 1 else any(_fits(draws, X, chance=each) for each in chances)


def never_first(draws, expected, X, k, rng):
    """Some rows never come first. The first draw must give each of the n rows the same chance,
    and its row must be returned first."""
    if len(draws) == 1:
        return None
    firsts = np.unique(np.array(draws)[:, 0], axis=0)
    if len(firsts) < len(np.unique(X, axis=0)):
        return True
    # A row that is left out hides behind its copies.
    return None if len(firsts) < len(X) else False


def drawn_twice(draws, expected, X, k, rng):
    """You can draw the same point twice, although its chance is 0 once it is chosen. Check both
    your weights, and how you pick a row from them."""
    return any(_repeats(draw, X).any() for draw in np.unique(draws, axis=0))


def first_not_uniform(draws, expected, X, k, rng):
    """Your first seed favours some rows. It must be drawn uniformly, and returned first."""
    return None if len(draws) == 1 else not _first_is_uniform(draws, X)


def far_rows_too_often(draws, expected, X, k, rng):
    """Your first draw is right, but after it you draw the farthest rows too often. Make one draw a
    step, with probability exactly proportional to the squared distance."""
    return _leans(draws, X, 1)


def far_rows_too_rarely(draws, expected, X, k, rng):
    """Your first draw is right, but after it you draw the farthest rows too rarely. Each row's
    probability must be exactly proportional to its squared distance."""
    return _leans(draws, X, -1)


def not_proportional(draws, expected, X, k, rng):
    """Your first draw is right, but the second is not proportional to the squared distance. Divide
    the weights by their sum. If you pick by hand, compare one random number with their running
    total."""
    if len(draws) == 1:
        return None
    return _first_is_uniform(draws, X) and (None if _fits(np.array(draws)[:, :2], X) else True)


def many_rows(draws, expected, X, k, rng):
    """Your function is right on small inputs, and goes wrong only on large ones. Every row must
    have its chance, in every draw."""
    return len(X) > 100
