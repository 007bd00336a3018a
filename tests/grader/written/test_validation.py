import pytest

from app import bundled
from grader.written import validate

POINT = 'points = [{ id = "slow", text = "An index makes writes slower." }]'
PROMPT = "What does a database index cost?"


def problems(built, runtime):
    findings = validate(None, built, runtime, lambda step, share: None)
    return [finding for finding in findings if not finding.ok]


@pytest.mark.parametrize("slug", [s for s in bundled.paths() if s.startswith("interview-")])
def test_the_bundled_questions_are_sound(built, marking, slug):
    folder, question = built(slug)
    assert problems(question, marking) == []
    assert question.follow_up
    assert folder.about.topic in bundled.paths()


def test_the_model_answer_must_earn_its_points(question, marking):
    [problem] = problems(question(f'model_answer = "It is a tree."\n{POINT}', PROMPT), marking)
    assert problem.blocks
    assert "model answer does not clearly earn “slow”" in problem.message


def test_the_prompt_must_not_give_a_point_away(question, marking):
    table = f'model_answer = "An index makes writes slower."\n{POINT}'
    *_, problem = problems(question(table, "An index makes writes slower. Discuss."), marking)
    assert problem.blocks
    assert "Restating the prompt earns “slow”" in problem.message


def test_part_of_a_word_does_not_quote_a_point(question, marking):
    table = 'model_answer = "Their mean."\npoints = [{ id = "mean", text = "Mean" }]'
    built = question(table, "Where does k-means move a centroid to, given its points?")
    assert not any(p.blocks and "prompt" in p.message for p in problems(built, marking))


def test_a_missing_model_does_not_stop_publishing(question, modelless):
    [problem] = problems(question(f'model_answer = "Time."\n{POINT}', PROMPT), modelless)
    assert problem.advisory
