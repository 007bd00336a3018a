import re

import pytest

from app.accounts import users
from app.models.assignments import Override, Release
from app.models.base import now
from app.tokens import tokens
from grader.report import Verdict
from tests.fixtures.courses import DAY, store

API = "/api/v1"


def test_a_token_works_until_it_is_revoked(app, client):
    secret = re.search(r"centroid_[\w-]+", client.post("/account/tokens", data={"name": "x"}).text)
    script, headers = app.test_client(), {"Authorization": f"Bearer {secret[0]}"}
    reply = script.get(f"{API}/exercises", headers=headers)
    assert (reply.status_code, reply.headers.get("Set-Cookie")) == (200, None)
    assert script.get("/account", headers=headers).status_code == 302
    assert secret[0] not in client.get("/account/tokens").text
    client.post("/account/tokens/1/revoke")
    assert script.get(f"{API}/exercises", headers=headers).status_code == 401


def test_a_new_password_revokes_tokens(make_user):
    secret = tokens.issue(user := make_user(), "tests")
    users.set_password(user, "another hash")
    assert tokens.holder(secret) is None


def test_a_session_cookie_is_no_token(client):
    assert client.get(f"{API}/exercises").status_code == 401


def test_pages_lead_to_one_another(api_of, make_user, questions):
    api = api_of(make_user())
    first = api.get(f"{API}/exercises?size=2").json
    last = api.get(first["next"]).json
    assert [each["slug"] for each in first["items"] + last["items"]] == [q.slug for q in questions]
    assert last["next"] is None


def answered(api, slug, **body):
    result = api.post(f"{API}/exercises/{slug}/submissions", json=body).json
    while not result["report"]:
        result = api.get(f"{API}/submissions/{result['submission']['id']}").json
    return result["report"]


@pytest.mark.usefixtures("grading")
def test_an_assignment_keeps_its_rules(api_of, learner, instructor, questions, make_assignment):
    assignment = make_assignment(questions[0], attempts=1, release=Release.HELD)
    api, body = api_of(learner.user), {"text": "1", "assignment": assignment.id}
    path = f"{API}/exercises/question-1"
    assert api.get(path).status_code == 403
    assert "mean of 0 and 2" in api.get(f"{path}?assignment={assignment.id}").json["statement"]
    assert answered(api, "question-1", **body)["verdict"] == "pending"
    assert api.post(f"{path}/submissions", json=body).status_code == 403

    gradebook = f"{API}/courses/{assignment.course_id}/gradebook"
    assert api.get(gradebook).status_code == 403
    [row] = api_of(instructor.user).get(gradebook).json["items"]
    assert row["learner"]["last_name"] == "Turing"
    assert row["assignments"] == [
        {"assignment": assignment.id, "score": 1, "exercises": {"question-1": 1}}
    ]


@pytest.mark.parametrize(
    "body",
    [r'{"text": "\ud800"}', '{"text": ' + "[" * 50_000 + "]" * 50_000 + "}"],
    ids=["half a character", "deep nesting"],
)
def test_odd_json_is_refused(api_of, instructor, course, questions, body):
    api = api_of(instructor.user)
    for path in ("exercises/question-1/submissions", f"courses/{course.id}/exercises"):
        reply = api.post(f"{API}/{path}", data=body, content_type="application/json")
        assert reply.status_code == 400


@pytest.mark.parametrize(
    ("sent", "status", "advice"),
    [
        ({"json": {"text": "1"}, "query_string": "assignment=1"}, 400, "in the JSON body"),
        ({"json": {"text": "1", "assignment": 1.2}}, 422, "Not a valid integer"),
        ({"data": '{"text": "1"}'}, 415, "Content-Type: application/json"),
        ({"data": {"text": "1"}}, 415, "Content-Type: application/json"),
    ],
)
def test_a_misdirected_answer_is_refused_with_advice(
    api_of, instructor, questions, make_assignment, sent, status, advice
):
    make_assignment(questions[0])
    api = api_of(instructor.user)
    reply = api.post(f"{API}/exercises/question-1/submissions", **sent)
    assert (reply.status_code, advice in reply.text) == (status, True)
    assert api.get(f"{API}/submissions").json["items"] == []


def test_a_key_does_not_stand_for_work_in_another_place(
    api_of, learner, questions, make_assignment
):
    api, path = api_of(learner.user), f"{API}/exercises/question-1/submissions"
    assert api.post(path, json={"text": "1", "key": "k"}).status_code == 201
    again = {"text": "1", "key": "k", "assignment": make_assignment(questions[0]).id}
    assert api.post(path, json=again).status_code == 409


def test_a_quizs_diagnosis_is_held_like_its_hints(
    api_of, learner, questions, make_assignment, make_attempt
):
    [item] = make_assignment(questions[0]).items
    wrong = make_attempt(learner.user, item, 0.0, mistake="sum", diagnosis="Now halve it.")
    report = api_of(learner.user).get(f"{API}/submissions/{wrong.id}").json["report"]
    assert (report["verdict"], report["message"], report["mistake"]) == ("wrong", "", None)
    assert "halve" not in learner.get("/account/export").text


def test_the_gradebook_gives_no_zero_that_was_not_earned(
    api_of, instructor, learner, questions, make_assignment, make_attempt
):
    missed, excused, unmarked = (make_assignment(q, due_at=now() - DAY) for q in questions)
    to_come = make_assignment(questions[0])
    store(Override(item_id=excused.items[0].id, user_id=learner.user.id, excused=True))
    make_attempt(learner.user, unmarked.items[0], 0, now() - 2 * DAY, verdict=Verdict.PENDING)
    [row] = api_of(instructor.user).get(f"{API}/courses/{missed.course_id}/gradebook").json["items"]
    assert row["assignments"] == [
        {"assignment": missed.id, "score": 0, "exercises": {"question-1": 0}},
        {"assignment": excused.id, "score": None, "exercises": {"question-2": None}},
        {"assignment": unmarked.id, "score": None, "exercises": {"question-3": None}},
        {"assignment": to_come.id, "score": None, "exercises": {"question-1": None}},
    ]
