import numpy as np
import pytest

from grader.checks.distribution import Decision, decide, evidence_against


def decision(rng, truth, claimed, risk=2e-7):
    counts = np.zeros(len(truth))
    while True:
        counts += rng.multinomial(100, truth)
        if (found := decide(counts, claimed, risk)) is not Decision.CONTINUE:
            return found


@pytest.mark.parametrize("outcomes", [2, 6, 24])
def test_right_samplers_pass_and_those_a_tenth_away_fail(outcomes):
    rng = np.random.default_rng(0)
    claimed = np.full(outcomes, 1 / outcomes)
    # Spread evenly, the difference is hardest to see.
    off = claimed + np.resize([0.2, -0.2], outcomes) / outcomes
    assert all(decision(rng, claimed, claimed) is Decision.ACCEPT for _ in range(100))
    assert sum(decision(rng, off, claimed) is Decision.ACCEPT for _ in range(200)) <= 2


def test_the_evidence_has_expectation_one_under_the_truth():
    from scipy.stats import binom

    claimed = np.array([0.001, 0.999])
    ratios = [np.exp(evidence_against(np.array([n, 40.0 - n]), claimed)) for n in range(41)]
    assert binom.pmf(range(41), 40, 0.001) @ ratios == pytest.approx(1)


def test_one_impossible_outcome_is_enough():
    assert decide(np.array([999.0, 1]), np.array([1.0, 0]), 1e-9) is Decision.REJECT
