from datetime import timedelta

import pytest
import sqlalchemy as sa

from app.assignments import rules
from app.assignments.tasks import collect_exams
from app.database import db, writing
from app.models.assignments import Extension, Release, Sitting
from app.models.base import now
from app.models.submissions import Submission
from app.practice.rules import Feedback, rules_for, withheld
from tests.fixtures.courses import DAY, store

JSON = "application/json"
MINUTE = timedelta(minutes=1)


def page_of(assignment):
    return f"/courses/{assignment.course_id}/assignments/{assignment.id}"


def opens(client, exercise, context=""):
    return client.get(f"/exercises/{exercise.slug}?context={context}").status_code


def test_attempts_and_deadlines(learner, instructor, questions, make_assignment):
    work = make_assignment(questions[0], attempts=1, due_at=now() - DAY)

    def submit():
        return learner.submit("question-1", "1", work.context).status_code

    def extend(**form):
        instructor.post(
            f"{page_of(work)}/extensions", data={"action": "grant", "listed": "alan", **form}
        )

    assert submit() == 403
    extend(due_at=f"{now() + DAY:%Y-%m-%dT%H:%M}")
    assert [submit(), submit()] == [200, 403]
    extend(extra_attempts=1)
    assert [submit(), submit()] == [200, 403]


def test_what_is_not_open_is_not_seen(learner, client, instructor, questions, make_assignment):
    draft = make_assignment(questions[0], published=False)
    later, current = (
        make_assignment(questions[0], opens_at=now() + DAY),
        make_assignment(questions[1]),
    )
    assert [opens(learner, questions[0], each.context) for each in (draft, later, current)] == [
        404
    ] * 3
    assert opens(client, questions[1], current.context) == 404
    assert opens(instructor, questions[0], draft.context) == 200
    assert "Question 1" not in learner.get(page_of(later)).text


def test_practice_is_withheld_until_the_last_extension_ends(
    learner, client, enrol, questions, make_assignment
):
    work = make_assignment(questions[0], due_at=now() - DAY)
    assert opens(learner, questions[0]) == 200
    assert rules_for(learner.user, questions[0], work.context).solution
    store(Extension(assignment_id=work.id, user_id=enrol().user_id, due_at=now() + DAY))
    assert (opens(learner, questions[0]), opens(client, questions[0])) == (403, 200)
    during = rules_for(learner.user, questions[0], work.context)
    assert (during.solution, during.hints, during.feedback) == (False, False, Feedback.TOTAL)


@pytest.mark.parametrize("allowed", [True, False])
def test_one_switch_for_counterexamples_and_own_inputs(
    learner, questions, make_assignment, allowed
):
    work = make_assignment(questions[0], counterexamples=allowed)
    given = rules_for(learner.user, questions[0], work.context)
    assert given.counterexample == given.own_input == allowed


def test_an_exam_to_come_gives_no_sign_of_its_questions(learner, questions, make_assignment):
    make_assignment(questions[0], minutes=60, opens_at=now() + DAY)
    assert opens(learner, questions[0]) == 200


def test_an_open_exam_closes_all_practice_alike(
    learner, client, install, questions, make_assignment
):
    lesson = install("clustering")
    make_assignment(questions[0], minutes=60)
    replies = [learner.get(f"/exercises/{q.slug}", headers={"Accept": JSON}) for q in questions]
    assert {(each.status_code, each.text) for each in replies} == {(403, replies[0].text)}
    assert (opens(learner, lesson), opens(client, questions[0])) == (200, 200)
    for page in ("/exercises", "/progress", "/interview", "/review"):
        assert learner.get(page, follow_redirects=True).status_code == 200


def test_homework_gives_no_sign_of_what_is_in_an_open_exam(
    learner, course, questions, make_assignment
):
    with writing():
        for each in questions:
            each.course_id, each.listed = course.id, False
    past = make_assignment(*questions, due_at=now() - DAY)
    make_assignment(questions[0], minutes=60)
    assert not any(rules_for(learner.user, q, past.context).solution for q in questions)
    make_assignment(*questions[:2])
    reasons = withheld(learner.user)
    assert reasons[questions[0].id] == reasons[questions[1].id]


def test_an_exam_of_unseen_exercises_leaves_practice_open(
    learner, course, questions, make_assignment
):
    with writing():
        questions[0].course_id, questions[0].listed = course.id, False
    make_assignment(questions[0], minutes=60)
    assert [opens(learner, each) for each in questions] == [404, 200, 200]


def test_held_scores_show_once_released(
    learner, instructor, course, questions, make_assignment, make_attempt
):
    work = make_assignment(questions[0], release=Release.HELD)
    make_attempt(learner.user, work.items[0], 0.37)
    pages = [page_of(work), f"/courses/{course.id}"]
    assert not any("37%" in learner.get(page).text for page in pages)
    instructor.post(f"{page_of(work)}/release")
    assert all("37%" in learner.get(page).text for page in pages)


class TestExam:
    @pytest.fixture
    def exam(self, questions, make_assignment):
        return make_assignment(*questions, minutes=30, release=Release.AT_CLOSE)

    def save(self, learner, exam, slug, text, revision=0):
        url = f"/exercises/{slug}/draft?context={exam.context}"
        return learner.put(url, json={"text": text, "revision": revision}).status_code

    def run_out(self, minutes=31):
        with writing():
            sitting = db.session.scalar(sa.select(Sitting))
            sitting.started_at = now() - minutes * MINUTE
        return sitting

    def submitted(self):
        return db.session.scalars(sa.select(Submission).order_by(Submission.id)).all()

    def test_only_drawn_questions_show_and_only_once_started(self, learner, exam, questions):
        with writing():
            for item in exam.items:
                item.pool = "A"
        assert {opens(learner, each, exam.context) for each in questions} == {403}
        learner.post(f"{page_of(exam)}/start")
        [item] = rules.items_for(exam, learner.user.id)
        assert [q for q in questions if opens(learner, q, exam.context) == 200] == [item.exercise]

    def test_drafts_are_submitted_once_when_time_runs_out(self, learner, instructor, exam):
        learner.post(f"{page_of(exam)}/start")
        self.save(learner, exam, "question-1", "1")
        self.save(learner, exam, "question-2", "5")
        learner.submit("question-2", "2", exam.context)
        collect_exams()
        assert len(self.submitted()) == 1
        sitting = self.run_out()
        assert self.save(learner, exam, "question-3", "3") == 403
        collect_exams()
        collect_exams()
        assert [each.text for each in self.submitted()] == ["2", "1"]
        assert self.submitted()[1].created_at == sitting.started_at + 30 * MINUTE

        more = {"action": "grant", "listed": "alan", "extra_minutes": 10}
        instructor.post(f"{page_of(exam)}/extensions", data=more)
        assert self.save(learner, exam, "question-3", "3") == 200
        self.run_out(41)
        collect_exams()
        assert [each.text for each in self.submitted()] == ["2", "1", "3"]

    def test_handing_in(self, learner, exam):
        learner.post(f"{page_of(exam)}/start")
        self.save(learner, exam, "question-1", "1")
        learner.post(f"{page_of(exam)}/hand-in")
        learner.post(f"{page_of(exam)}/start")
        assert learner.submit("question-2", "2", exam.context).status_code == 403
        assert [each.text for each in self.submitted()] == ["1"]


def test_old_homework_is_no_way_to_probe_an_exam(learner, questions, make_assignment):
    old = make_assignment(questions[0], due_at=now() - DAY)
    assert rules_for(learner.user, questions[0], old.context).own_input
    make_assignment(questions[0], minutes=60)
    during = rules_for(learner.user, questions[0], old.context)
    assert not (during.own_input or during.counterexample or during.solution)


def test_the_extension_of_somebody_who_has_left_holds_nothing_back(
    learner, instructor, enrol, questions, make_assignment
):
    work = make_assignment(questions[0], due_at=now() - DAY, release=Release.AT_CLOSE)
    leaver = enrol()
    store(Extension(assignment_id=work.id, user_id=leaver.user_id, due_at=now() + 30 * DAY))
    assert rules_for(learner.user, questions[0], work.context).feedback == Feedback.HELD
    instructor.post(f"/courses/{work.course_id}/people/{leaver.id}/remove")
    assert rules_for(learner.user, questions[0], work.context).feedback == Feedback.FULL
    assert opens(learner, questions[0]) == 200


def test_a_reset_clock_says_when_the_exam_needs_reopening(
    learner, instructor, questions, make_assignment
):
    exam = make_assignment(questions[0], minutes=30, due_at=now() - DAY)

    def change(action, **form):
        form |= {"action": action, "listed": "alan"}
        return instructor.post(f"{page_of(exam)}/extensions", data=form, follow_redirects=True).text

    assert "has closed for Alan Turing. Give a new due time" in change("restart")
    change("grant", due_at=f"{now() + DAY:%Y-%m-%dT%H:%M}")
    assert "has closed for" not in change("restart")
    assert "Start the exam" in learner.get(page_of(exam)).text


def test_a_sitting_is_collected_though_the_exam_is_postponed(learner, questions, make_assignment):
    exam = make_assignment(questions[0], minutes=30)
    learner.post(f"{page_of(exam)}/start")
    draft = f"/exercises/question-1/draft?context={exam.context}"
    learner.put(draft, json={"text": "1", "revision": 0})
    with writing():
        exam.opens_at = now() + DAY
        db.session.get_one(Sitting, (exam.id, learner.user.id)).started_at -= 31 * MINUTE
    collect_exams()
    assert db.session.scalars(sa.select(Submission.text)).all() == ["1"]
    assert opens(learner, questions[0], exam.context) == 404
