"""From evidence to a mark, by one logistic regression that all questions share."""

from functools import cache
from pathlib import Path

import msgspec
import numpy as np

from grader.report import PointResult
from grader.written.evidence import Evidence
from grader.written.rubric import Point

WEIGHTS = Path(__file__).with_name("weights.json")
"""Written by `benchmarks/marking.py fit`."""

EARNED = 0.55
"""Above a half, because a point wrongly given misleads and one wrongly withheld gets disputed."""
SURELY_MISSING, SURELY_EARNED = 0.2, 0.85
# The model also finds contradiction between unrelated claims, so the match must be strong too.
CONTRADICTION, CONTRADICTING_STRENGTH = 0.9, 0.6


class Weights(msgspec.Struct, frozen=True):
    bias: float
    signs: dict[str, float]
    state: list[float]

    def probability(self, evidence: Evidence) -> float:
        signs = sum(self.signs[name] * value for name, value in evidence.signs._asdict().items())
        return float(1 / (1 + np.exp(-(self.bias + signs + evidence.state @ self.state))))


@cache
def shipped_weights() -> Weights:
    return msgspec.json.decode(WEIGHTS.read_bytes(), type=Weights)


def decide(point: Point, evidence: Evidence | None, weights: Weights) -> PointResult:
    if evidence is None:
        return PointResult(id=point.id, text=point.text, earned=False, bonus=point.bonus)
    probability = weights.probability(evidence)
    # When the entailment model finds the point made, the other signs cannot rule it out alone.
    missing = probability < SURELY_MISSING and evidence.signs.entailment < 0
    hedged = evidence.denial > CONTRADICTION
    contradicted = bool(
        missing
        and evidence.signs.contradiction > CONTRADICTION
        and evidence.signs.strength > CONTRADICTING_STRENGTH
    )
    return PointResult(
        id=point.id,
        text=point.text,
        earned=probability > EARNED,
        uncertain=not missing and (probability <= SURELY_EARNED or hedged),
        contradicted=contradicted,
        bonus=point.bonus,
        sentence=evidence.sentence if contradicted or not missing else "",
    )
