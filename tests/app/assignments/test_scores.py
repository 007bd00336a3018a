import random
from datetime import timedelta

import pytest

from app.assignments import scores, scoring, terms
from app.models.assignments import Extension, Keep, Override
from app.models.base import now
from app.practice import gradings
from grader.report import Report, Verdict
from tests.fixtures.courses import DAY, store
from tests.fixtures.database import both_engines
from tests.fixtures.grades import scored


@pytest.mark.parametrize("few", [0, terms.FEW])
@pytest.mark.parametrize("keep", Keep)
def test_the_loader_agrees_with_scoring_every_attempt(
    course, enrol, questions, make_assignment, make_attempt, monkeypatch, keep, few
):
    monkeypatch.setattr(terms, "FEW", few)
    chance, due = random.Random(1), now() - 10 * DAY
    course.slip_days = 2
    late = {"keep": keep, "late_penalty": 20, "slip_days": 2}
    assignments = [make_assignment(*questions[:2], due_at=due + n * DAY, **late) for n in (0, 1)]
    learners = [enrol() for _ in range(4)]
    store(Extension(assignment_id=1, user_id=learners[0].user_id, due_at=due + 2 * DAY))
    make_attempt(enrol().user, assignments[0].items[0], 1)
    expected = {}
    for learner in learners:
        dues = {each.id: terms.own_terms(each, learner).deadline.due for each in assignments}
        record = scoring.Record(learner.user_id, dues, {}, {})
        for item in (item for each in assignments for item in each.items):
            for hours in sorted(chance.sample(range(-72, 96), chance.randrange(5))):
                at, score = due + timedelta(hours=hours), chance.choice([None, 0.2, 0.5, 0.7, 1])
                make_attempt(learner.user, item, score, at)
                record.attempts.setdefault(item.id, []).append(scoring.Attempt(at, score))
            make_attempt(learner.user, item, 0.0, spends_attempt=False)
        policies = map(terms.policy_of, assignments)
        expected[learner.user_id] = scoring.score_course(policies, record, 2, course.zone)
    assert scores.load(course, terms.assignments_of(course), learners) == expected


def test_unmarked_answers_are_pending_until_overridden(
    course, enrol, questions, make_assignment, make_attempt
):
    assignment, learner = make_assignment(questions[0]), enrol()
    make_attempt(learner.user, assignment.items[0], 0.0, verdict=Verdict.PENDING)
    assert scores.load(course, [assignment], [learner])[learner.user_id][assignment.id].pending
    store(Override(item_id=assignment.items[0].id, user_id=learner.user_id, score=0.5))
    score = scores.load(course, [assignment], [learner])[learner.user_id][assignment.id]
    assert (score.score, score.pending) == (0.5, False)


def test_the_total_drops_homework_but_never_an_exam(make_assignment):
    assignments = [make_assignment(points=10), make_assignment(points=10)]
    assignments.append(make_assignment(points=30, minutes=60))
    own = {key: scoring.AssignmentScore(score, {}) for key, score in {1: 1, 2: 0.2, 3: 0.1}.items()}
    policies = [terms.policy_of(each) for each in assignments]
    assert scoring.total(policies, own, 1) == (pytest.approx(13 / 40), [2])


@both_engines
def test_an_answer_that_is_graded_while_scores_load_counts_once(
    questions, make_assignment, make_attempt, enrol, monkeypatch
):
    [item] = make_assignment(questions[0]).items
    submission, read = make_attempt(enrol().user, item, None), scores.plain_rows

    def graded_after(query):
        rows = list(read(query))
        gradings.record(submission, Report(verdict=Verdict.PASSED, score=1, message=""))
        return rows

    monkeypatch.setattr(scores, "plain_rows", graded_after)
    assert scored(submission.user, item).attempts == 1
