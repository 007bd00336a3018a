"""Every route, as every role. A route that is not listed here fails."""

import pytest
import sqlalchemy as sa

from app.database import db
from app.jobs import status
from app.security import limiter
from app.tokens import tokens

ADMIN = {"admin"}
INSTRUCTORS = ADMIN | {"instructor"}
STAFF = INSTRUCTORS | {"assistant"}
LEARNERS = {"learner", "classmate"}
MEMBERS = STAFF | LEARNERS
ACCOUNTS = MEMBERS | {"outsider", "other staff"}
SIGNED_IN = ACCOUNTS | {"guest"}
ANYBODY = SIGNED_IN | {"stranger"}

# By endpoint, with a method where they differ.
ROUTES = [
    (ANYBODY, "", "static openapi.spec courses.index"),
    (ANYBODY, "accounts.", "choose_password first_admin login logout session"),
    (ANYBODY, "courses.joining.", "enter_code forgot invitation offer register"),
    (ANYBODY, "operations.", "health readiness"),
    (set(), "", "accounts.register"),
    (SIGNED_IN, "", "catalogue.index lessons.index operations.export_account"),
    (SIGNED_IN, "", "interviews.index interviews.start written.await_marker"),
    (SIGNED_IN, "coding.", "read_file run solution"),
    (SIGNED_IN, "playground.", "candidates comparison duel page preset restarts run table"),
    (SIGNED_IN, "practice.", "exercise history save_draft submit unshelve"),
    (SIGNED_IN, "review.", "index next_due progress"),
    (ACCOUNTS, "", "accounts.account accounts.change_password tokens.index tokens.revoke"),
    (ACCOUNTS, "courses.joining.", "join take_place"),
    (ACCOUNTS, "api.", "get_exercise list_courses list_exercises list_submissions submit"),
    # These belong to one person, whatever anybody else's role.
    ({"learner"}, "", "api.get_submission practice.submission written.dispute written.self_mark"),
    ({"learner"}, "interviews.", "finish show"),
    ({"instructor"}, "", "api.get_publication jobs.show"),
    (LEARNERS, "assignments.", "hand_in start"),
    (MEMBERS, "", "api.list_assignments assignments.index assignments.show gradebook.scores.own"),
    (STAFF, "", "api.gradebook assignments.staff.extend courses.people.index:GET"),
    (STAFF, "gradebook.exporting.", "choose download"),
    (STAFF, "gradebook.marking.", "confirm confirm_sure index mark question retry"),
    (STAFF, "gradebook.scores.", "audit_trail index item learner submission"),
    (STAFF, "insight.", "compare group index item pair report"),
    (INSTRUCTORS, "", "api.publish insight.name rosters.apply rosters.preview"),
    (INSTRUCTORS, "assignments.staff.", "add_items change_items delete edit new publish release"),
    (INSTRUCTORS, "authoring.", "build delete draft edit export_zip history import_zip index new"),
    (INSTRUCTORS, "authoring.", "open_for_practice preview restore save"),
    (INSTRUCTORS, "courses.", "change_join_code delete settings"),
    (INSTRUCTORS, "courses.people.", "add download_invitations edit index:POST link remove"),
    (INSTRUCTORS, "courses.people.", "mail_invitations"),
    (INSTRUCTORS, "gradebook.regrading.", "apply discard show start undo"),
    (ADMIN | {"other staff"}, "", "courses.new"),
    (ADMIN, "", "courses.copy"),  # the instructor here may not start courses
    (ADMIN, "operations.", "account accounts delete password_link retry scrape set_rights status"),
]
ALLOWED = {prefix + name: roles for roles, prefix, names in ROUTES for name in names.split()}

# Enough of a request to get past the check of its shape, where that comes first.
BODIES = {
    "api.publish": {"json": {"slug": "new", "files": {}}},
    "api.submit": {"json": {"text": "pass"}},
    "authoring.restore": {"data": {"number": 1, "revision": 0}},
}


class Wrote(Exception):
    """Ends a request that has got as far as changing something, so the world stays as it was."""


@pytest.fixture
def overrides():
    return {"url": "http://centroid.example.edu"}


@pytest.fixture
def gets_through(app, world, client_of, monkeypatch):
    monkeypatch.setattr(limiter, "enabled", False)
    monkeypatch.setattr(status, "WAIT_SECONDS", 0)
    secrets = {role: tokens.issue(world.users[role], "tests") for role in ACCOUNTS}

    @sa.event.listens_for(db.engine, "before_cursor_execute")
    def stop_writes(connection, cursor, statement, *_):
        if statement.startswith(("INSERT", "UPDATE", "DELETE")):
            raise Wrote

    def gets_through(role, rule, method, **names):
        headers = {"Authorization": f"Bearer {secrets[role]}"} if role in secrets else {}
        client = app.test_client() if role == "stranger" else client_of(world.users[role])
        try:
            response = client.open(
                world.address(rule, **names),
                method=method,
                headers=headers,
                **BODIES.get(rule.endpoint, {}),
            )
        except Wrote:
            return True
        is_sent_to_sign_in = rule.endpoint != "accounts.logout" and "/login" in (
            response.location or ""
        )
        return response.status_code not in {401, 403, 404} and not is_sent_to_sign_in

    return gets_through


def test_every_route_as_every_role(world, gets_through):
    found, expected = {}, {}
    for rule, method in world.routes():
        name = f"{rule.endpoint}:{method}"
        found[name] = {role for role in ANYBODY if gets_through(role, rule, method)}
        expected[name] = ALLOWED.get(name, ALLOWED.get(rule.endpoint, "not listed"))
    wrong = [
        f"{name} lets in {sorted(found[name])}" for name in found if found[name] != expected[name]
    ]
    assert not wrong, "\n".join(wrong)
    assert set(ALLOWED) <= {*found, *(name.split(":")[0] for name in found)}


def test_staff_cannot_reach_our_things_through_their_own_course(world, gets_through):
    nested = [(rule, m) for rule, m in world.routes() if {"course_id"} < rule.arguments]
    reached = [
        f"{rule.endpoint}:{method}"
        for rule, method in nested
        if gets_through("other staff", rule, method, course_id=world.other_course_id)
    ]
    assert len(nested) > 40
    assert reached == []
