import re
from datetime import timedelta

import pytest
import sqlalchemy as sa
from prometheus_client.parser import text_string_to_metric_families

from app.database import db, writing
from app.jobs import queue, runner
from app.models.accounts import User
from app.models.base import now
from app.models.exercises import Version
from app.models.jobs import Job, Lane
from app.models.submissions import Grading, Submission
from app.operations.tasks import forget_abandoned_guests
from app.practice import rules
from tests.faults.stream import RIGHT, WRONG
from tests.fixtures.browser import assert_accessible, sign_in

closed = {}
rules.withholder(lambda user: closed)


@rules.context("unreleased")
def unreleased(user, exercise, number, at):
    version = db.session.get_one(Version, exercise.version_id)
    return rules.Rules(version, f"unreleased-{number}", feedback=rules.Feedback.HELD)


@pytest.fixture
def admin(client_of, make_user):
    return client_of(make_user("root", is_admin=True))


@pytest.fixture
def grade(install, runtime):
    install("sqdist")
    return lambda: runner.run(queue.claim(Lane.CODE), runtime)


@pytest.fixture
def set_aside(grade, client):
    client.submit("sqdist", RIGHT)
    with writing():
        db.session.execute(sa.update(Job).values(tries=queue.MAX_TRIES))
    grade()
    return db.session.scalars(sa.select(Submission)).one()


def test_metrics_give_depth_waits_and_verdicts(client, grade):
    for text in (WRONG, RIGHT):
        client.submit("sqdist", text)
    grade()
    families = text_string_to_metric_families(client.get("/metrics").text)
    found = {(s.name, *s.labels.values()): s.value for f in families for s in f.samples}
    assert found["centroid_queue_depth", "code"] == 1
    assert found["centroid_recent_verdicts", "wrong"] == 1
    assert found["centroid_recent_verdicts", "passed"] == 0
    assert found["centroid_recent_wait_seconds", "code", "0.5"] > 0
    assert client.get("/readyz").json == {"status": "ok", "grading": False}


@pytest.mark.parametrize(
    ("overrides", "token", "status"),
    [
        ({"proxies": 1}, "", 403),
        ({"metrics_token": "right"}, "wröng", 403),
        ({"proxies": 1, "metrics_token": "right"}, "right", 200),
        ({"metrics_token": "sécret"}, "sécret".encode().decode("latin-1"), 200),
    ],
)
def test_a_public_servers_metrics_need_the_token(client, token, status):
    assert (
        client.get("/metrics", headers={"Authorization": f"Bearer {token}"}).status_code == status
    )


def test_a_submission_that_was_set_aside_costs_nothing_and_is_retried(set_aside, admin, grade):
    assert (set_aside.verdict, set_aside.spends_attempt) == ("fault", False)
    assert runner.VANISHED in admin.get("/admin").text
    admin.post("/admin/retry")
    grade()
    assert db.session.scalar(sa.select(Submission.verdict)) == "passed"


def test_an_export_holds_what_the_pages_show_and_no_more(client, admin, grade):
    for context in ("", "unreleased-1"):
        client.submit("sqdist", WRONG, context)
        grade()
    response = client.get("/account/export")
    practice, held = response.json["submissions"]
    assert (practice["text"], practice["feedback"]["verdict"]) == (WRONG, "wrong")
    assert "behaviour" not in practice["feedback"]
    assert (held["feedback"]["verdict"], held["feedback"].get("cases")) == ("pending", None)
    assert response.json["account"]["username"] == "ada"
    assert client.user.password_hash not in response.text
    assert client.user.session_key not in response.text
    assert admin.get("/account/export").json["submissions"] == []

    closed[db.session.scalar(sa.select(Submission.exercise_id))] = "It is in an exam."
    try:
        practice, _ = client.get("/account/export").json["submissions"]
    finally:
        closed.clear()
    assert (practice.get("text"), practice["feedback"]) == (None, None)


def test_accounts_are_searched_and_paged(admin, make_user):
    for number in range(55):
        make_user(f"learner{number:02}", first_name="Émile" if number == 7 else "")
    assert "learner54" not in admin.get("/admin/users").text
    assert "learner54" in admin.get("/admin/users?page=99").text
    assert re.findall(r"learner\d\d", admin.get("/admin/users?search=émile").text) == ["learner07"]
    assert "No account matches" in admin.get("/admin/users?search=%25").text


def test_granting_a_right_ends_earlier_password_links(admin, client):
    address = f"/admin/users/{client.user.id}"
    link = re.search(r"/password/[\w-]+", admin.post(f"{address}/password-link").text)[0]
    assert client.get(link).status_code == 200
    assert client.post(f"{address}/rights", data={"is_admin": "on"}).status_code == 403
    admin.post(f"{address}/rights", data={"may_teach": "on"})
    assert (client.user.may_teach, client.user.is_admin) == (True, False)
    assert client.get(link).status_code == 404


def test_deleting_an_account_takes_its_work_and_leaves_an_administrator(set_aside, admin, client):
    assert admin.post(f"/admin/users/{admin.user.id}/delete").status_code == 403
    assert admin.post(f"/admin/users/{admin.user.id}/rights").status_code == 403
    admin.post(f"/admin/users/{client.user.id}/delete")
    assert db.session.scalars(sa.select(User.username)).all() == ["root"]
    assert not any(db.session.scalar(sa.select(model.id)) for model in (Submission, Grading, Job))


def test_only_abandoned_guests_expire(make_user):
    long_ago = now() - timedelta(days=40)
    kept = [make_user(seen_at=long_ago), User(seen_at=now() - timedelta(days=29))]
    with writing():
        db.session.add_all([*kept, User(seen_at=long_ago)])
    forget_abandoned_guests()
    assert set(db.session.scalars(sa.select(User))) == set(kept)


def test_the_pages_are_accessible(set_aside, admin, client, page):
    sign_in(page, admin.user)
    for width, scheme in [(1280, "light"), (375, "dark")]:
        page.set_viewport_size({"width": width, "height": 800})
        page.emulate_media(color_scheme=scheme)
        for path in ("/admin", "/admin/users", f"/admin/users/{client.user.id}"):
            assert page.goto(path).ok
            assert_accessible(page)
