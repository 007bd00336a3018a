import sqlalchemy as sa

from app.database import db, writing
from app.demo.answers import LOOKALIKES
from app.insight import figures, similarity
from app.models.assignments import Extension
from app.models.base import now
from app.models.courses import Role
from app.models.grades import Comparison, Pair
from app.models.submissions import Submission
from grader.report import CaseResult, Verdict
from tests.fixtures.courses import DAY, store
from tests.fixtures.database import both_engines
from tests.fixtures.grades import drain


def failing(*names):
    verdicts = {name: Verdict.WRONG if name in names else Verdict.PASSED for name in "abc"}
    cases = tuple(CaseResult(name=n, hidden=False, verdict=v) for n, v in verdicts.items())
    return {"cases": cases, "behaviour": "".join(names)}


@both_engines
def test_figures_count_learners_and_leave_out_staff(
    questions, make_assignment, make_attempt, enrol
):
    [item] = make_assignment(questions[0]).items
    first, second, staff = enrol().user, enrol().user, enrol(Role.ASSISTANT).user
    for user in (first, first, first, staff):
        make_attempt(user, item, 0, **failing("a", "b"))
    for user in (first, second):
        make_attempt(user, item, 0, mistake="slip", **failing("b"))
    make_attempt(second, item, 1)
    make_attempt(second, item, 0, spends_attempt=False)

    tally = figures.tallies(item.assignment, [item])[item.exercise_id]
    assert (tally.tried, tally.passed, tally.submissions) == (2, 1, 6)
    assert tally.by_attempts[:4] == [0, 1, 0, 1]
    troubles = figures.troubles(item)
    assert [(case.name, count) for case, count in troubles.cases] == [("b", 2), ("a", 1)]
    assert [(each.key, len(each.group.learners)) for each in troubles.mistakes] == [("slip", 2)]
    assert [(each.key, each.group.submissions) for each in troubles.undiagnosed] == [("ab", 3)]


def test_an_answer_that_awaits_marks_is_told_from_a_failure(
    questions, make_assignment, make_attempt, enrol
):
    [item] = make_assignment(questions[0]).items
    waiting, passed, failed = (enrol().user for _ in range(3))
    for user in (waiting, passed):
        make_attempt(user, item, 0, verdict=Verdict.PENDING)
    make_attempt(passed, item, 1)
    make_attempt(failed, item, 0)
    tally = figures.tallies(item.assignment, [item])[item.exercise_id]
    assert (tally.tried, tally.passed, tally.awaited) == (3, 1, 1)


def test_a_named_mistake_is_told_to_the_courses_learners_alone(
    instructor, learner, client, enrol, client_of, course, install, make_assignment, grading
):
    [item] = make_assignment(install("sqdist")).items
    context, advice = item.assignment.context, "A distance needs no trigonometry."
    odd = "def sqdist(X, C):\n    return np.sin(X.sum(1))[:, None] + np.cos(C.sum(1))"
    learner.follow(learner.submit("sqdist", odd, context))
    first = db.session.scalar(sa.select(Submission))
    group = f"/courses/{course.id}/insight/{item.id}/groups/{first.behaviour}"
    assert group in instructor.get(f"/courses/{course.id}/insight/{item.id}").text
    instructor.post(group, data={"name": "Angles", "explanation": advice})

    alike = "def sqdist(X, C):\n    return np.add.outer(np.sin(X.sum(1)), np.cos(C.sum(1)))"
    later = client_of(enrol().user)
    assert advice in later.follow(later.submit("sqdist", alike, context))["html"]
    assert advice in learner.get(f"/submissions/{first.id}").text
    assert advice not in client.follow(client.submit("sqdist", alike))["html"]
    [finding] = figures.troubles(item).mistakes
    assert (finding.named.name, len(finding.group.learners)) == ("Angles", 2)

    instructor.post(group, data={"forget": ""})
    assert advice not in learner.get(f"/submissions/{first.id}").text


@both_engines
def test_the_similarity_report(
    instructor, course, install, make_assignment, make_attempt, enrol, grading
):
    [item] = make_assignment(install("sqdist")).items
    for name, text in zip(["Ann", "Bob"], LOOKALIKES, strict=True):
        user = enrol(first_name=name).user
        make_attempt(user, item, 1, text=f"{text}# <script>")
        make_attempt(user, item, 0)
    page = f"/courses/{course.id}/insight/{item.id}/similarity"
    instructor.post(page)
    drain()
    assert "Ann and Bob" in instructor.get(page).text
    pair = db.session.scalar(sa.select(Pair))
    sides = instructor.get(f"{page}/{pair.first_id}/{pair.second_id}").text
    assert sides.count("<mark>") == 28
    assert "# &lt;script&gt;" in sides

    instructor.post(page, data={"textbook": LOOKALIKES[0]})
    drain()
    assert not db.session.scalar(sa.select(Pair))
    assert db.session.get(Comparison, item.id).too_short == 2


@both_engines
def test_the_submission_that_counts_is_the_one_compared(
    course, install, make_assignment, make_attempt, enrol
):
    due, hour = now() - 5 * DAY, DAY / 24
    terms = {"due_at": due, "closes_at": now(), "late_penalty": 30, "slip_days": 1}
    [item] = make_assignment(install("sqdist"), **terms).items
    with writing():
        course.slip_days = 1
    ann, bob, cat, dan = (enrol().user for _ in range(4))
    store(Extension(assignment_id=item.assignment_id, user_id=cat.id, due_at=due + 2 * DAY))
    for user, first, days in [(ann, 0.8, 2), (bob, 0.8, 1), (cat, 0.8, 2), (dan, 1, 2)]:
        make_attempt(user, item, first, due - hour, "on time")
        make_attempt(user, item, 1, due + days * DAY - hour, "late")
    compared = [db.session.get(Submission, key) for key in similarity._answers(item)]
    texts = {each.user: each.text for each in compared}
    assert texts == {ann: "on time", bob: "late", cat: "late", dan: "on time"}
