import csv
import email
import email.policy
import io
import queue
import re
from types import SimpleNamespace

import pytest
from aiosmtpd.controller import Controller

from app.accounts import users
from app.courses import enrolment, places
from app.courses.access import membership_of
from app.database import db, writing
from app.models.assignments import Extension
from app.models.courses import Membership, Role
from app.rosters.person import Person
from tests.fixtures.courses import store
from tests.fixtures.server import free_port
from tests.fixtures.web import PASSWORD


@pytest.fixture
def held(course):
    person = Person(first_name="=Zoë", email="zoe@x.org", student_id="007", sections=("A",))
    return db.session.get_one(Membership, *places.hold(course, [person]))


def path_in(text):
    return re.search(r"/(invitation|password)/[\w-]{30,}", text)[0]


def ask_for_link(instructor, member):
    return instructor.post(f"/courses/{member.course_id}/people/{member.id}/link")


@pytest.mark.parametrize("overrides", [{"registration": False, "guests": False}])
def test_a_join_code_admits_a_newcomer_where_registration_is_off(app, course):
    stranger = app.test_client()
    assert stranger.get("/courses").status_code == 200
    offer = stranger.post("/join", data={"code": " abcd-2345 "}).location
    stranger.post(f"{offer}/register", data={"username": "new", "password": PASSWORD})
    assert membership_of(users.find("new").id, course.id).role == Role.LEARNER
    assert stranger.get(f"/courses/{course.id}").status_code == 200


def test_only_wrong_codes_are_rate_limited(client, course):
    assert {client.get("/join/ABCD2345").status_code for _ in range(65)} == {200}
    assert [client.get("/join/WRONG").status_code for _ in range(62)][-3:] == [404, 429, 429]


def test_downloaded_invitations_work_once(app, instructor, held):
    file = instructor.post(f"/courses/{held.course_id}/people/invitations.csv")
    [row] = csv.DictReader(io.StringIO(file.data.decode("utf-8-sig")))
    assert (row["First name"], row["Username"]) == ("'=Zoë", "zoe")
    zoe, path = app.test_client(), path_in(row["Invitation link"])
    assert "Set password" in zoe.get(path).text
    zoe.post(path.replace("invitation", "password"), data={"password": PASSWORD})
    assert zoe.get(f"/courses/{held.course_id}").status_code == 200
    assert zoe.get(path).status_code == 404


def test_an_invitation_moves_its_place_to_an_existing_account(
    instructor, client, course, held, make_assignment
):
    extension = Extension(assignment_id=make_assignment().id, user_id=held.user_id)
    store(extension)
    client.post(path_in(ask_for_link(instructor, held).text))
    member = membership_of(client.user.id, course.id)
    assert (member.student_id, member.sections) == ("007", ["A"])
    assert "Extended" in instructor.get(f"/courses/{course.id}/assignments/1/extensions").text
    assert users.find("zoe") is None
    assert ask_for_link(instructor, member).status_code == 403


@pytest.mark.parametrize(
    "standing", ["is_admin", "may_teach", "course", "colleague", "own account"]
)
def test_no_link_for_an_account_with_other_standing(instructor, enrol, make_course, standing):
    member = enrol(made_account=True)
    assert ask_for_link(instructor, member).status_code == 200
    with writing():
        member.user.is_admin, member.user.may_teach = (
            standing == "is_admin",
            standing == "may_teach",
        )
        member.role = Role.INSTRUCTOR if standing == "colleague" else Role.LEARNER
        member.made_account = standing != "own account"
        if standing == "course":
            enrol(user=member.user, course=make_course())
    assert ask_for_link(instructor, member).status_code == 403


def test_no_link_for_somebody_who_has_left_another_course(instructor, enrol, make_course):
    member = enrol(made_account=True)
    enrolment.remove([enrol(user=member.user, course=make_course())])
    assert ask_for_link(instructor, member).status_code == 403


def test_a_link_dies_when_its_account_joins_another_course(
    instructor, enrol, make_course, client_of
):
    member, other = enrol(made_account=True), make_course(join_code="WXYZ6789")
    path = path_in(ask_for_link(instructor, member).text)
    assert instructor.get(path).status_code == 200
    client_of(member.user).post(f"/join/{other.join_code}")
    assert instructor.get(path).status_code == 404


def test_a_corrected_address_shuts_out_the_mistaken_one(instructor, held):
    path = path_in(ask_for_link(instructor, held).text)
    form = {"email": "right@x.org", "role": "learner"}
    instructor.post(f"/courses/{held.course_id}/people/{held.id}", data=form)
    assert (instructor.get(path).status_code, held.user.email) == (404, "right@x.org")


def test_without_mail_forgot_says_whom_to_ask(app):
    assert "Ask your instructor" in app.test_client().get("/forgot").text


class TestWithMail:
    @pytest.fixture
    def inbox(self):
        async def receive(server, session, envelope):
            inbox.put(email.message_from_bytes(envelope.content, policy=email.policy.default))
            return "250 OK"

        inbox = queue.Queue()
        server = Controller(SimpleNamespace(handle_DATA=receive), "127.0.0.1", free_port())
        server.start()
        inbox.port = server.port
        yield inbox
        server.stop()

    @pytest.fixture
    def overrides(self, inbox):
        return {"smtp_url": f"smtp://127.0.0.1:{inbox.port}", "url": "http://centroid.test"}

    def test_invitations(self, app, grading, inbox, instructor, held):
        instructor.post(f"/courses/{held.course_id}/people/invitations")
        message = inbox.get(timeout=30)
        assert (message["To"], message["Subject"]) == ("zoe@x.org", "Your place in Clustering")
        assert "http://centroid.test/invitation/" in message.get_content()
        assert "=Zoë" in app.test_client().get(path_in(message.get_content())).text

    def test_a_reset_tells_nobody_which_accounts_exist(self, app, grading, inbox, make_user):
        make_user("ada", email="ada@x.org")
        stranger = app.test_client()
        for login in ("nobody", "ADA"):
            assert "on its way" in stranger.post("/forgot", data={"login": login}).text
        stranger.post(path_in(inbox.get(timeout=30).get_content()), data={"password": "new secret"})
        assert stranger.get("/account").status_code == 200
        assert inbox.empty()


def test_staff_cannot_readdress_or_delete_a_held_account_that_has_rights(held):
    with writing():
        held.user.is_admin = True
    enrolment.set_details({held: {"email": "instructor@x.org"}})
    enrolment.remove([held])
    assert users.find("instructor@x.org") is None
    assert users.find("zoe@x.org").is_admin


def test_a_place_takes_its_audit_trail_along(
    instructor, client, course, held, questions, make_assignment
):
    [item] = make_assignment(questions[0]).items
    gradebook = f"/courses/{course.id}/gradebook"
    instructor.post(f"{gradebook}/learners/{held.id}/{item.id}", data={"score": "80"})
    client.post(path_in(ask_for_link(instructor, held).text))
    page = instructor.get(
        f"{gradebook}/learners/{membership_of(client.user.id, course.id).id}/{item.id}"
    )
    assert "Override changed from none to 80%." in page.text


@pytest.mark.parametrize("who", ["instructor", "assistant", "administrator"])
def test_staff_take_a_place_only_by_saying_that_it_is_theirs(
    instructor, course, held, enrol, make_user, client_of, who
):
    user = make_user(is_admin=True) if who == "administrator" else enrol(Role(who)).user
    staff, path = client_of(user), path_in(ask_for_link(instructor, held).text)
    assert "I am =Zoë" in staff.get(path).text
    assert staff.post(path).status_code == 409
    assert membership_of(users.find("zoe").id, course.id).student_id == "007"
    staff.post(path, data={"is_mine": "on"})
    member = membership_of(user.id, course.id)
    assert (member.student_id, member.role) == ("007", "learner" if user.is_admin else who)
