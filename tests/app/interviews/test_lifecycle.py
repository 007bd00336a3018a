import time
from datetime import timedelta

import pytest
import sqlalchemy as sa

from app.accounts.users import adopt_practice
from app.catalogue import versions
from app.database import db, writing
from app.interviews.results import results_of
from app.interviews.tasks import finish_expired_interviews
from app.models.base import now
from app.models.interviews import Interview
from app.models.review import Card
from app.models.submissions import Submission
from app.practice import rules
from app.practice.tasks import FAULT
from tests.fixtures.study import answered, right_response

SLUG = "quiz-inertia-by-hand"


@pytest.fixture
def interview(client, install):
    """Of one numeric task."""
    install(SLUG)
    client.post("/interview", data={"minutes": 15})
    return db.session.scalars(sa.select(Interview)).one()


@pytest.fixture
def right(interview):
    [task] = interview.tasks
    return right_response(versions.built_of(task.version), task.variant)


def draft(client, interview, text):
    url = f"/exercises/{SLUG}/draft?context={interview.context}"
    return client.put(url, json={"text": text, "revision": 0})


def run_out(interview):
    with writing(interview):
        interview.started_at, interview.ends_at = now() - timedelta(minutes=15), now()


def score_of(client, interview):
    for _ in range(1000):
        if "Interview report" in client.get(f"/interview/{interview.id}").text:
            return results_of(client.user, [interview])[0].score
        time.sleep(0.02)
    raise AssertionError("The interview was never graded.")


def count(table):
    return db.session.scalar(sa.select(sa.func.count()).select_from(table))


def test_results_are_held_until_the_end_and_the_last_counts(client, interview, right, grading):
    for response in ("-1", right):
        reply = client.follow(client.submit(SLUG, response, interview.context))
        assert (reply["verdict"], reply["score"]) == ("pending", 0)
    assert count(Card) == 0
    assert "%" not in client.get(f"/interview/{interview.id}").text.split("<main")[1]
    client.post(f"/interview/{interview.id}/finish")
    assert score_of(client, interview) == 1
    assert db.session.scalars(sa.select(Card)).one().score == 1


def test_a_draft_is_handed_in_with_the_browser_gone(client, interview, right, grading):
    draft(client, interview, right)
    run_out(interview)
    assert score_of(client, interview) == 1
    assert db.session.scalars(sa.select(Card)).one().score == 1


def test_nothing_is_taken_late_even_before_the_chore_has_run(client, interview, right):
    run_out(interview)
    assert draft(client, interview, right).status_code == 403
    assert client.submit(SLUG, right, interview.context).status_code == 403
    report = client.get(f"/exercises/{SLUG}?context={interview.context}").location
    assert "Grading your interview" in client.get(report).text


def test_an_unreadable_draft_does_not_undo_an_answer(client, interview, right, grading):
    client.submit(SLUG, right, interview.context)
    draft(client, interview, "3 +")
    client.post(f"/interview/{interview.id}/finish")
    assert (score_of(client, interview), count(Submission)) == (1, 2)


def test_a_draft_older_than_the_submission_is_left(client, interview, right):
    draft(client, interview, "-1")
    client.submit(SLUG, right, interview.context)
    client.post(f"/interview/{interview.id}/finish")
    assert count(Submission) == 1


def test_starting_or_finishing_twice_does_it_once(client, interview, right):
    client.post("/interview", data={"minutes": 30})
    draft(client, interview, right)
    for _ in range(2):
        client.post(f"/interview/{interview.id}/finish")
    assert (count(Interview), count(Submission)) == (1, 1)


def test_an_exercise_that_becomes_set_work_is_closed(client, interview, right, monkeypatch):
    draft(client, interview, right)
    withheld = {interview.tasks[0].version.exercise_id: "It is set work."}
    monkeypatch.setattr(rules, "_withholders", [lambda user: withheld])
    assert client.get(f"/exercises/{SLUG}?context={interview.context}").status_code == 403
    run_out(interview)
    finish_expired_interviews()
    assert "It is set work." in client.get(f"/interview/{interview.id}").text


def test_a_bug_left_in_scores_nothing(client, install):
    exercise = install("lloyd")
    client.post("/interview", data={"minutes": 15})
    interview = db.session.scalars(sa.select(Interview)).one()
    answered(client.user, exercise, 0.9, context=interview.context)
    client.post(f"/interview/{interview.id}/finish")
    assert (interview.tasks[0].format, score_of(client, interview)) == ("bug", 0)


def test_the_report_can_be_read_before_all_is_graded(client, interview, right):
    client.submit(SLUG, right, interview.context)
    assert "Being graded" not in client.get(f"/interview/{interview.id}?early=1").text
    client.post(f"/interview/{interview.id}/finish")
    assert "Being graded" in client.get(f"/interview/{interview.id}?early=1").text


def test_a_blank_answer_does_not_count_as_answered(client, interview, grading):
    client.follow(client.submit(SLUG, "", interview.context))
    client.post(f"/interview/{interview.id}/finish")
    assert "0 of 1 answered" in client.get(f"/interview/{interview.id}").text


def test_the_report_shows_a_written_answer_that_could_not_be_marked(client, install, grading):
    slug, text = install("interview-restarts").slug, "It depends on the start. " * 300
    client.post("/interview", data={"minutes": 15})
    interview = db.session.scalars(sa.select(Interview)).one()
    client.follow(client.submit(slug, text, interview.context))
    client.post(f"/interview/{interview.id}/finish")
    assert text in client.get(f"/interview/{interview.id}").text


def test_a_task_that_we_failed_to_grade_makes_no_weak_topic(client, interview):
    answered(client.user, interview.tasks[0].version.exercise, FAULT, context=interview.context)
    client.post(f"/interview/{interview.id}/finish")
    report = client.get(f"/interview/{interview.id}").text
    assert "Not counted" in report and "weakest topic" not in report and "Practise:" not in report


@pytest.mark.parametrize("is_blank", [False, True])
def test_only_answers_can_show_a_weakest_topic(client, interview, is_blank):
    if not is_blank:
        answered(client.user, interview.tasks[0].version.exercise, 0, context=interview.context)
    client.post(f"/interview/{interview.id}/finish")
    report = client.get(f"/interview/{interview.id}").text
    assert "Practise:" in report
    assert ("weakest topic" not in report) == is_blank


def test_the_report_offers_no_exercise_that_has_been_unlisted(client, interview):
    client.post(f"/interview/{interview.id}/finish")
    assert "Try it untimed" in client.get(f"/interview/{interview.id}").text
    with writing():
        interview.tasks[0].version.exercise.listed = False
    assert f"/exercises/{SLUG}" not in client.get(f"/interview/{interview.id}").text


def test_an_interview_is_its_learners_alone(client, client_of, make_user, interview, install):
    other, url = client_of(make_user(is_admin=True)), f"/interview/{interview.id}"
    assert other.get(url).status_code == 404
    assert other.post(f"{url}/finish").status_code == 404
    assert other.submit(SLUG, "1", interview.context).status_code == 404
    assert client.submit(install("quiz-moons").slug, "A", interview.context).status_code == 404


def test_a_guests_interview_follows_them_in(
    client, client_of, make_user, interview, right, grading
):
    draft(client, interview, right)
    account = client_of(make_user())
    adopt_practice(account.user, client.user)
    account.post(f"/interview/{interview.id}/finish")
    assert score_of(account, interview) == 1


@pytest.mark.parametrize(("minutes", "status"), [("20", 400), ("", 400), ("15", 409)])
def test_a_bad_length_or_an_empty_course_is_refused(client, minutes, status):
    assert client.post("/interview", data={"minutes": minutes}).status_code == status
