import pytest
import sqlalchemy as sa

from app.accounts.users import adopt_practice
from app.database import db
from app.models.base import now
from app.models.review import Card
from app.practice import drafts, gradings
from app.review import mastery
from grader.report import Report, Verdict
from tests.fixtures.study import answered


@pytest.fixture
def exercise(install):
    return install("quiz-inputs")


def cards_of(user):
    db.session.expire_all()
    return db.session.scalars(sa.select(Card).filter_by(user_id=user.id)).all()


def test_coursework_makes_no_card_and_changes_none(client, exercise):
    answered(client.user, exercise, 1, context="assignment-1")
    assert cards_of(client.user) == []
    answered(client.user, exercise, 0)
    assert [card.score for card in cards_of(client.user)] == [0]


@pytest.mark.parametrize(
    "report",
    [
        Report(verdict=Verdict.PENDING, score=0, message=""),
        Report(verdict=Verdict.ERROR, score=0, message="", spends_attempt=False),
    ],
)
def test_an_undecided_answer_makes_no_card(client, exercise, report):
    answered(client.user, exercise, report)
    assert cards_of(client.user) == []


def test_a_new_grading_corrects_the_review_instead_of_adding_one(client, make_user, exercise):
    submission = answered(client.user, exercise, 0)
    gradings.record(submission, Report(verdict=Verdict.PASSED, score=1, message=""))
    answered(other := make_user(), exercise, 1)
    assert cards_of(client.user)[0].stability == cards_of(other)[0].stability


def test_signing_in_joins_the_guests_history_to_the_accounts(client, make_user, exercise):
    guest = make_user()
    answered(client.user, exercise, 1, days_ago=2)
    answered(guest, exercise, 1, context=(today := f"review-{now().toordinal()}"))
    drafts.save(guest, exercise, today, "B", 0)
    for each in (guest, client.user):
        drafts.save(each, exercise, f"review-{now().toordinal() - 1}", "A", 0)
    adopt_practice(client.user, guest)
    [card] = cards_of(client.user)
    assert (card.due_at - card.reviewed_at).days == 11
    assert drafts.find(client.user, exercise, today).text == "B"


def test_what_counts_for_credit_is_not_offered(learner, exercise, make_assignment):
    answered(learner.user, exercise, 0, days_ago=3)
    page = learner.get("/review/next").location
    assert exercise.slug in page
    make_assignment(exercise)
    assert learner.get("/review/next").location == "/review"
    assert learner.get(page).status_code == 403


def test_another_days_review_takes_no_answer(client, exercise):
    assert client.submit(exercise.slug, "A", f"review-{now().toordinal() - 3}").status_code == 403


@pytest.mark.parametrize("zone", ["", "Mars/Olympus", "../etc", "Europe", "x" * 500])
def test_an_unknown_time_zone_is_utc(client, exercise, zone):
    client.set_cookie("zone", zone)
    answered(client.user, exercise, 0, days_ago=1)
    assert client.get("/review/next").location.endswith(f"review-{now().toordinal()}")


def test_weak_spots_are_topics_that_went_badly_not_those_untried(client, install):
    moons = install("quiz-moons", "limits", "quiz-categories", "cost", "quiz-round-cost")
    answered(client.user, moons, 0.5)
    [weak] = mastery.standing(client.user).weak_spots
    assert (weak.lesson.slug, weak.score, weak.mastery) == ("limits", 0.5, 0.25)
    assert f"Practise: {moons.title}" in client.get("/progress").text


@pytest.mark.parametrize(("days_ago", "next_up"), [(0, "quiz-categories"), (0.1, "quiz-moons")])
def test_what_was_just_put_right_is_not_suggested_again_at_once(client, install, days_ago, next_up):
    moons = install("quiz-moons", "limits", "quiz-categories")
    for score in (0, 1):
        answered(client.user, moons, score, days_ago=days_ago)
    [weak] = mastery.standing(client.user).weak_spots
    assert weak.next_exercise.slug == next_up


@pytest.mark.parametrize("path", ["/review", "/progress", "/interview"])
def test_pages_open_with_no_exercises_at_all(client, path):
    assert client.get(path).status_code == 200


@pytest.mark.parametrize("zone", ["Mars/Olympus", "__init__/x", "a/" * 600 + "b"], ids=len)
def test_an_unknown_time_zone_counts_as_utc(client, zone):
    client.set_cookie("zone", zone)
    assert client.get("/review").status_code == 200
