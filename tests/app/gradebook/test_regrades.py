import pytest
import sqlalchemy as sa

from app.database import db, writing
from app.gradebook import regrades
from app.jobs import queue, runner
from app.models.assignments import Keep, Override
from app.models.base import now
from app.models.grades import Stage
from app.models.jobs import Job, Lane, Priority, State
from app.models.submissions import Marker, Submission
from app.practice import gradings
from app.written import marks
from grader.report import Report, Verdict
from tests.fixtures.courses import DAY, store
from tests.fixtures.database import both_engines
from tests.fixtures.grades import republish, scored, trail
from tests.fixtures.study import WithoutModel


@pytest.fixture
def run(runtime):
    """Works through the queue here and now, or through its first few jobs."""

    def run(most=1000):
        for _ in range(most):
            if not (job := queue.claim(Lane.CODE) or queue.claim(Lane.TEXT)):
                break
            runner.run(job, runtime)
        db.session.expire_all()

    return run


@pytest.fixture
def terms():
    return {}


@pytest.fixture
def item(questions, make_assignment, runtime, terms):
    """Its version takes 1 for the answer, and the exercise has since been fixed to take 5."""
    [item] = make_assignment(questions[0], **terms).items
    republish(questions[0], runtime, "answer = 1", "answer = 5")
    return item


@pytest.fixture
def answer(enrol, make_attempt, item):
    def answer(text, user=None, **more):
        user = user or enrol(last_name=f"Said{text}").user
        make_attempt(user, item, float(text == "1"), text=text, **more)
        return user

    return answer


@pytest.fixture
def act(instructor, course, item):
    def act(step="", stage=Stage.OPEN, **form):
        regrade = regrades.latest(item, stage)
        address = f"/courses/{course.id}/gradebook/regrade/{item.id}{step}"
        return instructor.post(address, data={"regrade": regrade and regrade.id, **form})

    return act


def scores_of(item, *users):
    return [scored(user, item).score for user in users]


@both_engines
def test_a_preview_changes_nothing_and_applying_can_be_undone(item, answer, act, run, instructor):
    users, old = [answer("1"), answer("5"), answer("9")], item.version_id
    page = act().location
    assert instructor.get(page, headers={"Accept": "application/json"}).json["done"] is False
    assert act("/apply").status_code == 409
    run()
    preview = instructor.get(page).text
    assert preview.index("Said1") < preview.index("Said5")
    assert "Said9" not in preview
    assert (scores_of(item, *users), item.version_id) == ([1, 0, 0], old)

    act("/apply", falls="allow")
    assert (scores_of(item, *users), item.version_id) == ([0, 1, 0], item.exercise.version_id)
    assert "Regraded with version 2, from 100% to 0%." in trail()

    act("/undo", Stage.APPLIED)
    assert (scores_of(item, *users), item.version_id) == ([1, 0, 0], old)
    assert trail()[-1].endswith("Gradings restored: 3.")


def test_by_default_no_score_falls(item, answer, act, run):
    users = answer("1"), answer("5")
    act()
    run()
    act("/apply")
    assert scores_of(item, *users) == [1, 1]
    assert "Kept 100%, where version 2 gives 0%." in trail()


@pytest.mark.parametrize(
    "terms", [{"due_at": now() - DAY, "closes_at": now() + DAY, "late_penalty": 25}]
)
def test_a_fall_through_lateness_is_a_fall(item, answer, act, run):
    user = answer("5", answer("1", at=now() - 2 * DAY))
    act()
    run()
    act("/apply")
    assert scores_of(item, user) == [1]


@pytest.mark.parametrize("terms", [{"keep": Keep.LAST}])
def test_only_the_attempt_that_counts_decides(item, answer, act, run):
    user = answer("5", answer("1"))
    act()
    run()
    act("/apply")
    assert scores_of(item, user) == [1]


@both_engines
def test_submissions_that_arrive_meanwhile_catch_up(item, answer, act, run, enrol, make_attempt):
    answer("9")
    act()
    run()
    unseen, waiting, spared = answer("5"), enrol().user, answer("1")
    ungraded = make_attempt(waiting, item, None, text="5")
    assert act("/apply").status_code == 303
    gradings.record(ungraded, Report(verdict=Verdict.WRONG, score=0, message=""))
    run()
    assert scores_of(item, unseen, waiting, spared) == [1, 1, 1]
    act("/undo", Stage.APPLIED)
    assert scores_of(item, unseen, waiting, spared) == [0, 0, 1]


def test_live_submissions_go_first(item, answer, act, run, learner):
    answer("1")
    act()
    run(1)
    learner.submit(item.exercise.slug, "1", item.assignment.context)
    assert queue.claim(Lane.CODE).task == "grade_submission"
    assert queue.claim(Lane.CODE).priority == Priority.REGRADE


def test_discarding_stops_the_work(item, answer, act, run):
    user = answer("5")
    act()
    run(1)
    act("/discard")
    assert not db.session.scalar(sa.select(Job).filter_by(state=State.OPEN))
    assert scores_of(item, user) == [0]
    assert act("/apply").status_code == 409


def test_an_override_stands(item, answer, act, run):
    user = answer("5")
    store(Override(item_id=item.id, user_id=user.id, score=0.4))
    act()
    run()
    act("/apply")
    assert scores_of(item, user) == [0.4]
    assert trail()[0].endswith("The override stands.")


def test_one_that_cannot_be_regraded_holds_nothing_up(item, answer, act, run, instructor, course):
    stuck, other = answer("5"), answer("5")
    page = act().location
    run(1)
    queue.set_aside(queue.claim(Lane.CODE), "It broke.")
    run()
    assert "could not be regraded" in instructor.get(page).text
    act("/apply")
    assert scores_of(item, stuck, other) == [0, 1]
    assert "It broke." in instructor.get(f"/courses/{course.id}/marking").text
    instructor.post(f"/courses/{course.id}/marking/retries")
    run()
    assert scores_of(item, stuck) == [1]


class TestStaffMarks(WithoutModel):
    @pytest.fixture
    def item(self, install, make_assignment, runtime):
        [item] = make_assignment(install("interview-scaling")).items
        republish(item.exercise, runtime, "To scale or not", "Scaling")
        return item

    @pytest.fixture
    def marked(self, item, answer):
        user = answer("Usually one should scale the features.")
        submission = db.session.scalar(sa.select(Submission))
        with writing():
            marks.remark(submission, {"usually", "dominate", "units"}, Marker.STAFF)
        return user

    def test_they_stay_even_if_scores_may_fall(self, item, marked, act, run, instructor):
        page = act().location
        run()
        assert "Staff have marked 1 answer." in instructor.get(page).text
        act("/apply", falls="allow")
        assert scores_of(item, marked) == [1]

    def test_they_can_be_sent_back_and_restored(self, item, marked, act, run):
        act()
        run()
        act("/apply", marks_again="on")
        assert scored(marked, item).pending
        assert trail()[-1].endswith("Staff's marks sent back to the queue: 1.")
        act("/undo", Stage.APPLIED)
        assert scores_of(item, marked) == [1]

    def test_undoing_keeps_marks_given_since(self, item, marked, act, run):
        act()
        run()
        act("/apply", marks_again="on")
        marks.remark(db.session.scalar(sa.select(Submission)), {"usually"}, Marker.STAFF)
        act("/undo", Stage.APPLIED)
        assert scores_of(item, marked) == [pytest.approx(1 / 3)]
