import contextvars
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
import sqlalchemy as sa

from app.database import db, writing
from app.jobs import status
from app.models.exercises import Version
from app.models.submissions import Grading, Submission
from app.practice import drafts, rules, submissions
from app.practice.rules import Feedback, Rules

RIGHT = "def sqdist(X, C):\n    return ((X[:, None] - C) ** 2).sum(axis=2)\n"
ROOT = "def sqdist(X, C):\n    return np.linalg.norm(X[:, None] - C, axis=2)\n"
FAILS_WHEN_LARGE = RIGHT.replace("    return", "    assert len(X) < 100\n    return")


@pytest.fixture(autouse=True)
def sqdist(install):
    return install("sqdist")


@pytest.fixture
def context(monkeypatch, sqdist):
    """Registers a context that allows three attempts, under any other rules given."""

    def register(**given):
        def three_attempts(user, exercise, number, at):
            left = 3 - submissions.attempts_spent(user, exercise.id, "trial-1")
            version = db.session.get(Version, exercise.version_id)
            closed = "" if left else "No attempts are left."
            return Rules(version, "trial-1", closed, attempts_left=left, **given)

        monkeypatch.setitem(rules._contexts, "trial", three_attempts)
        return "trial-1"

    return register


def count(table):
    return db.session.scalar(sa.select(sa.func.count()).select_from(table))


def test_the_list_keeps_the_best_score(client, grading):
    replies = [client.follow(client.submit("sqdist", text)) for text in (ROOT, RIGHT, ROOT)]
    assert [reply["verdict"] for reply in replies] == ["wrong", "passed", "wrong"]
    assert "100%" in client.get("/").text


def test_a_repeated_request_makes_one_submission(client, grading):
    first, again = (client.follow(client.submit("sqdist", RIGHT, key="k")) for _ in range(2))
    assert first == again
    assert count(Submission) == count(Grading) == 1
    assert client.submit("sqdist", ROOT, key="k").status_code == 409


def test_simultaneous_requests_cannot_beat_an_attempt_limit(app, client, sqdist, context):
    name = context()

    def attempt(number):
        with app.app_context():
            user, exercise = (db.session.merge(row, load=False) for row in (client.user, sqdist))
            submissions.submit(user, exercise, name, RIGHT, str(number))

    with ThreadPoolExecutor(16) as threads:
        tried = [threads.submit(contextvars.Context().run, attempt, n) for n in range(16)]
    assert [each.exception().code for each in tried if each.exception()] == [403] * 13
    assert count(Submission) == 3


@pytest.mark.parametrize("text", ["import sklearn\n" + RIGHT, RIGHT + "print(sqdist(A, B))\n"])
def test_a_file_that_does_not_load_spends_no_attempt(client, grading, context, text):
    reply = client.follow(client.submit("sqdist", text, context(feedback=Feedback.HELD)))
    assert (reply["verdict"], reply["attempts_left"]) == ("error", 3)
    assert reply["line"] in {1, 3}


def test_held_feedback_is_held_on_every_page(client, grading, context):
    name = context(feedback=Feedback.HELD)
    reply = client.follow(client.submit("sqdist", RIGHT, name))
    assert (reply["verdict"], reply["score"]) == ("pending", 0)
    paths = [f"/exercises/sqdist{part}?context={name}" for part in ("", "/history")]
    for path in (*paths, "/submissions/1", "/"):
        page = client.get(path)
        assert page.status_code == 200
        assert "100%" not in page.text and "Passed:" not in page.text


def test_for_credit_only_the_total_of_the_hidden_cases_shows(client, grading, context):
    name = context(feedback=Feedback.TOTAL, counterexample=False)
    practice, credit = (
        client.follow(client.submit("sqdist", FAILS_WHEN_LARGE, c)) for c in ("", name)
    )
    assert "Hidden cases" in practice["html"]
    assert "Hidden cases" not in credit["html"]
    assert credit["verdict"] == "wrong"
    assert 0 < credit["score"] == practice["score"] < 1


def test_a_submission_is_its_learners_alone(client, client_of, make_user):
    waiting = client.submit("sqdist", RIGHT).json
    assert waiting["position"] == 1
    other = client_of(make_user())
    assert other.get("/submissions/1").status_code == other.get(waiting["url"]).status_code == 404
    assert "sum(axis=2)" not in other.get("/exercises/sqdist?restore=1").text


@pytest.mark.parametrize(
    ("text", "code"), [("#" * (drafts.MAX_CHARACTERS + 1), 413), ("\0", 400)], ids=["long", "nul"]
)
def test_an_impossible_answer_is_refused(client, text, code):
    assert client.submit("sqdist", text).status_code == code
    assert count(Submission) == 0


def test_a_stale_draft_does_not_overwrite_a_newer_one(client):
    def save(text, revision):
        return client.put("/exercises/sqdist/draft", json={"text": text, "revision": revision}).json

    assert save("first", 0) == save("first", 0) == {"revision": 1, "conflict": None}
    assert save("second", 1) == {"revision": 2, "conflict": None}
    assert save("stale", 1) == {"revision": 2, "conflict": "second"}


@pytest.mark.parametrize(
    ("arrivals", "stands"),
    [("first last", "last"), ("last first", "last"), ("other first last", "other")],
)
def test_a_draft_replaces_only_the_unanswered_save_that_it_follows(
    client, sqdist, arrivals, stands
):
    for text in arrivals.split():
        body = {"text": text, "revision": 0, "follows": "first" if text == "last" else None}
        client.put("/exercises/sqdist/draft", json=body)
    assert drafts.find(client.user, sqdist, "").text == stands


def test_a_long_queue_is_asked_after_at_the_pace_at_which_it_moves(client):
    last = [client.submit("sqdist", f"{RIGHT}# {n}").json for n in range(30)][-1]
    assert (last["position"], last["pause"]) == (30, 100 + 30 * status.FIRST_GUESS_MS)
    job = last["url"].partition("?")[0]
    # Ten places in two seconds leave six seconds for the other thirty.
    slower = client.get(f"{job}?was=40&at={int(time.time() * 1000) - 2000}").json
    assert 6100 <= slower["pause"] <= status.MAX_PAUSE_MS
    assert client.get(f"{job}?was=40&at=x").json["pause"] == status.MAX_PAUSE_MS
    assert client.get(f"{job}?was=40&at={10**30}").json["pause"] == 100


def test_a_withdrawn_exercise_is_refused_in_the_words_for_an_unknown_one(client, sqdist):
    assert client.get("/exercises/sqdist").status_code == 200
    with writing():
        sqdist.listed = False
    withdrawn, unknown = (client.submit(slug, RIGHT) for slug in ("sqdist", "other"))
    assert (withdrawn.status_code, withdrawn.json) == (404, unknown.json)
    assert "not open to you now" in withdrawn.json["message"]
