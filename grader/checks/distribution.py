"""Whether draws follow an exact distribution, decided as soon as the evidence allows.

Both bounds come from Ville's inequality, so they hold exactly, however often the counts are
looked at and however rare an outcome is:

- **Rejecting.** The likelihood ratio of a Dirichlet mixture of rivals to the true distribution
  is a martingale. For a right sampler it ever reaches 1/α with probability at most α.
- **Accepting.** A sampler at total-variation distance `DISTANCE` overweights some set of outcomes
  by that much, and the observed distance is at least the observed excess on that set. By
  Hoeffding's lemma it ever falls below the boundary with probability at most `MISS`.

One of the two must happen: an observed distance that stays above the boundary makes the likelihood
ratio grow exponentially (Pinsker's inequality).
"""

import math
from enum import Enum, auto

import numpy as np

from grader.checks.arrays import Floats

FALSE_REJECTION = 9e-7
"""For a whole submission: its sampled cases share it."""
DISTANCE = 0.1
MISS = 0.01

# These two tune only how soon a decision comes. Any positive values keep the bounds.
_CONCENTRATION = 150
_TILT = 0.25


class Decision(Enum):
    ACCEPT = auto()
    REJECT = auto()
    CONTINUE = auto()


def decide(counts: Floats, probabilities: Floats, false_rejection: float) -> Decision:
    if evidence_against(counts, probabilities) >= -math.log(false_rejection):
        return Decision.REJECT
    boundary = DISTANCE - _TILT / 8 + math.log(MISS) / (_TILT * counts.sum())
    return Decision.ACCEPT if distance(counts, probabilities) <= boundary else Decision.CONTINUE


def distance(counts: Floats, probabilities: Floats) -> float:
    """Total variation: the most by which any set of outcomes is over-represented."""
    return float(np.abs(counts / counts.sum() - probabilities).sum() / 2)


def evidence_against(counts: Floats, probabilities: Floats) -> float:
    """The logarithm of the mixture's likelihood ratio. Infinite after an impossible outcome."""
    if counts[probabilities == 0].any():
        return math.inf
    seen = zip(counts[counts > 0].tolist(), probabilities[counts > 0].tolist(), strict=True)
    rivals = math.lgamma(_CONCENTRATION) - math.lgamma(_CONCENTRATION + counts.sum())
    return rivals + sum(
        math.lgamma(_CONCENTRATION * p + n) - math.lgamma(_CONCENTRATION * p) - n * math.log(p)
        for n, p in seen
    )


def misfit(counts: Floats, probabilities: Floats) -> tuple[float, int]:
    """The G statistic and its degrees of freedom, to which it is close if the counts fit."""
    if counts[probabilities == 0].any():
        return math.inf, 0
    seen = counts > 0
    statistic = 2 * counts[seen] @ np.log(counts[seen] / (counts.sum() * probabilities[seen]))
    return float(statistic), int(np.count_nonzero(probabilities)) - 1
