import pytest
import sqlalchemy as sa

from app.accounts import links, users
from app.catalogue import listing
from app.database import db
from app.models.accounts import Purpose, User
from app.models.jobs import Job
from app.models.submissions import Draft, Submission
from app.practice import drafts
from tests.fixtures.database import both_engines
from tests.fixtures.web import PASSWORD

NEW = {"username": "Grace", "password": "a long password"}
PUBLIC = {"url": "https://centroid.example.edu"}


def signed_in(client):
    return client.get("/session").json["user"]


def log_in(client, username, password=PASSWORD, query=""):
    return client.post(f"/login{query}", data={"username": username, "password": password})


@pytest.fixture
def visitor(app):
    return app.test_client()


@pytest.fixture
def busy_guest(visitor, install):
    install("interview-restarts")
    visitor.get("/")
    visitor.put("/exercises/interview-restarts/draft", json={"text": "begun", "revision": 0})
    visitor.submit("interview-restarts", "An answer.")
    return visitor


def owners():
    return [db.session.scalar(sa.select(table.user_id)) for table in (Submission, Draft)]


def test_a_guest_keeps_their_work_by_registering(busy_guest):
    busy_guest.post("/register", data=NEW)
    grace = users.find("GRACE")
    assert signed_in(busy_guest) == grace.id
    assert owners() == [grace.id, grace.id]
    assert grace.password_hash.startswith("$argon2id$")
    assert not grace.is_admin


def test_a_guest_keeps_their_work_by_signing_in(busy_guest, make_user):
    ada = make_user("ada")
    log_in(busy_guest, " Ada ")
    assert owners() == [ada.id, ada.id]


@both_engines
def test_a_guest_can_sign_in_to_an_account_that_used_the_same_key(busy_guest, client):
    busy_guest.submit("interview-restarts", "The guest's.", key="the-first-try")
    client.submit("interview-restarts", "Ada's.", key="the-first-try")
    log_in(busy_guest, "ada")
    own = sa.select(Submission.text).filter_by(user_id=client.user.id).order_by(Submission.id)
    assert db.session.scalars(own).all() == ["An answer.", "The guest's.", "Ada's."]
    assert db.session.scalars(own.filter_by(key="the-first-try")).all() == ["Ada's."]


@pytest.mark.parametrize(("email", "status"), [("Ada@old.example", 200), ("ada@new.example", 404)])
def test_a_new_email_ends_the_links_sent_to_the_old(client_of, make_user, visitor, email, status):
    ada = make_user("ada", email="ada@old.example")
    token = links.issue(Purpose.PASSWORD, ada, links.FIRST_ADMIN_LIFETIME)
    client_of(ada).post("/account", data={"first_name": "Ada", "email": email})
    assert (ada.first_name, ada.email) == ("Ada", email.lower())
    assert visitor.get(f"/password/{token}").status_code == status


def test_a_guest_keeps_their_work_by_choosing_a_password(busy_guest, make_user):
    ada = make_user("ada")
    token = links.issue(Purpose.PASSWORD, ada, links.FIRST_ADMIN_LIFETIME)
    busy_guest.post(f"/password/{token}", data=NEW)
    assert owners() == [ada.id, ada.id]
    assert db.session.scalars(sa.select(Job.owner_id)).all() == [ada.id]


@both_engines
@pytest.mark.parametrize(
    ("had", "shelved"), [("", []), ("sent", []), ("begun", []), ("unsent", ["unsent"])]
)
def test_signing_in_loses_neither_draft(busy_guest, client, had, shelved):
    client.submit("interview-restarts", "sent")
    client.put("/exercises/interview-restarts/draft", json={"text": had, "revision": 0})
    log_in(busy_guest, "ada")
    place = client.user, listing.named("interview-restarts"), ""
    assert drafts.find(*place).text == "begun"
    assert [draft.text for draft in drafts.shelved(*place)] == shelved


def test_a_new_password_ends_links_to_choose_one(client, visitor):
    token = links.issue(Purpose.PASSWORD, client.user, links.FIRST_ADMIN_LIFETIME)
    client.post("/account/password", data={"old_password": PASSWORD, **NEW})
    assert visitor.get(f"/password/{token}").status_code == 404


def test_a_page_whose_session_has_ended_does_not_become_a_new_guest(visitor, install):
    install("interview-restarts")
    assert visitor.submit("interview-restarts", "An answer.").status_code == 401
    assert db.session.scalar(sa.select(User)) is None


@pytest.mark.parametrize("overrides", [PUBLIC, {"host": "192.0.2.1"}, {"proxies": 1}])
def test_a_public_server_has_no_guests_and_no_registration(visitor):
    assert visitor.get("/").location.startswith("/login")
    assert visitor.post("/register", data=NEW).status_code == 403


@pytest.mark.parametrize("overrides", [{**PUBLIC, "guests": True, "registration": True}])
def test_a_public_server_can_turn_them_on(visitor):
    assert visitor.get("/").status_code == visitor.get("/register").status_code == 200


def test_the_first_administrators_links_work_once(visitor, app):
    first, second = links.first_admin_token(), links.first_admin_token()
    visitor.post(f"/welcome/{first}", data=NEW)
    assert users.find("grace").is_admin
    assert [app.test_client().get(f"/welcome/{t}").status_code for t in (first, second)] == [
        404
    ] * 2
    assert links.first_admin_token() is None


def test_a_password_link_works_once_and_ends_other_sessions(client, visitor):
    token = links.issue(Purpose.PASSWORD, client.user, links.FIRST_ADMIN_LIFETIME)
    assert visitor.get(f"/welcome/{token}").status_code == 404
    visitor.post(f"/password/{token}", data=NEW)
    assert (signed_in(visitor), signed_in(client)) == (client.user.id, None)
    assert visitor.get(f"/password/{token}").status_code == 404


def test_changing_a_password_needs_the_old_one(client, visitor):
    client.post("/account/password", data={**NEW, "old_password": "a guess"})
    assert log_in(visitor, "ada", NEW["password"]).status_code == 200
    client.post("/account/password", data={**NEW, "old_password": PASSWORD})
    assert log_in(visitor, "ada", NEW["password"]).status_code == 302


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"username": "ADA"}, "already uses"),
        ({"email": "Ada@Example.edu"}, "already uses"),
        ({"username": "a@b.c"}, "Use letters"),
        ({"email": "nobody"}, "not an email"),
        ({"password": "short"}, "between 8"),
    ],
)
def test_a_bad_registration_says_why(visitor, make_user, change, complaint):
    make_user("ada", email="ada@example.edu")
    assert complaint in visitor.post("/register", data=NEW | change).text
    assert signed_in(visitor) is None


def test_guessing_is_limited_without_locking_out_the_class(visitor, make_user):
    make_user("ada"), make_user("bob")
    codes = [log_in(visitor, "ada", "a guess").status_code for _ in range(11)]
    assert codes == [200] * 10 + [429]
    assert log_in(visitor, "bob").status_code == 302


@pytest.mark.parametrize(
    ("asked", "reached"),
    [("/learn", "/learn"), ("//example.org", "/"), ("/%5Cexample.org", "/"), ("/%09/x", "/")],
)
def test_signing_in_leads_only_to_our_own_pages(visitor, make_user, asked, reached):
    make_user("ada")
    assert log_in(visitor, "ada", query=f"?next={asked}").location == reached


@both_engines
def test_an_email_taken_after_the_form_has_looked_is_refused(client, make_user, monkeypatch):
    make_user("bob", email="shared@example.edu")
    monkeypatch.setattr("app.accounts.users.find", lambda login: None)
    response = client.post("/account", data={"email": "shared@example.edu"})
    assert (response.status_code, "just taken" in response.text) == (409, True)
