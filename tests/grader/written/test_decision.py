import numpy as np
import pytest

from grader.written import Point
from grader.written.decision import Weights, decide
from grader.written.evidence import Evidence, Signs


@pytest.mark.parametrize(("entailment", "uncertain"), [(-1, False), (1, True)])
def test_an_entailed_point_is_never_surely_missing(entailment, uncertain):
    zeros = dict.fromkeys(Signs._fields, 0.0)
    evidence = Evidence("It is.", Signs(**zeros | {"entailment": entailment}), np.zeros(1), 0)
    result = decide(Point("a", "It is."), evidence, Weights(bias=-5, signs=zeros, state=[0]))
    assert (result.earned, result.uncertain) == (False, uncertain)
