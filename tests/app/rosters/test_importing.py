import io
import re
from pathlib import Path

import pytest
import sqlalchemy as sa

from app.courses import invitations, people
from app.database import db
from app.models.accounts import Link
from app.models.courses import Role

FILES = Path(__file__).with_name("files")


@pytest.fixture
def upload(instructor, course):
    """Previews and imports, ticking the boxes of the given names. Gives the last page."""

    def upload(data, *ticked):
        url = f"/courses/{course.id}/roster"
        preview = instructor.post(url, data={"file": (io.BytesIO(data), "class.csv")})
        if preview.status_code != 200:
            return preview.text
        form = {
            n: re.findall(f'name="{n}" value="(.*?)"', preview.text) for n in ("people", *ticked)
        }
        return instructor.post(f"{url}/import", data=form, follow_redirects=True).text

    return upload


def learners(course):
    return db.session.scalars(people.members(course, Role.LEARNER)).all()


def test_importing_twice_or_from_another_lms_adds_nobody(upload, course):
    assert "6 added" in upload((FILES / "canvas.csv").read_bytes())
    assert "0 added, 0 updated" in upload((FILES / "canvas.csv").read_bytes())
    assert "0 added, 6 updated" in upload((FILES / "blackboard.xls").read_bytes())
    assert "0 added, 0 updated" in upload(b"Email,Student ID\nzbrandt@example.edu,412307")
    zoe = learners(course)[0]
    assert (zoe.student_id, zoe.canvas_id, zoe.username) == ("00412307", "7101", "zbrandt")
    assert (zoe.sections, zoe.user.password_hash) == (["Lab A"], None)


def test_one_bad_row_imports_nothing(upload, course):
    assert "Row 3" in upload(b"Name,Email\nAl,a@x.org\nBo,oops")
    assert not learners(course)


def test_an_outside_account_is_never_drawn_in(upload, course, make_user):
    squatter = make_user("zoe", email="zoe@x.org")
    upload(b"Name,Email\nZoe B,zoe@x.org")
    [zoe] = learners(course)
    assert zoe.user != squatter
    assert (zoe.user.username, zoe.user.email, zoe.email) == ("zoe-2", None, "zoe@x.org")


@pytest.mark.parametrize(("ticked", "student_id", "count"), [((), None, 2), (["same"], "007", 1)])
def test_a_member_takes_a_row_only_if_staff_say_so(
    upload, course, enrol, make_user, ticked, student_id, count
):
    member = enrol(user=make_user(email="zoe@x.org"))
    for _ in range(2):
        upload(b"Name,Email,ID\nZoe B,zoe@x.org,007", *ticked)
        assert (member.student_id, len(learners(course))) == (student_id, count)


def test_the_absent_go_only_if_ticked(upload, course):
    upload(b"Email\na@x.org\nb@x.org")
    assert "0 removed" in upload(b"Email\na@x.org")
    assert "1 removed" in upload(b"Email\na@x.org", "member")
    assert [member.email for member in learners(course)] == ["a@x.org"]


def test_readdressed_places_lose_their_invitations(upload, course):
    upload(b"Email,ID,Section\na@x.org,1,A\nb@x.org,2,B")
    for member in learners(course):
        invitations.invitation_link(member)
    upload(b"Email,ID\nc@x.org,1\nD@x.org,2")
    db.session.expire_all()
    held = [(m.user.email, m.invited_at, m.sections) for m in learners(course)]
    assert held == [("c@x.org", None, ["A"]), ("d@x.org", None, ["B"])]
    assert not db.session.scalars(sa.select(Link)).all()


def test_accounts_that_want_one_username_are_numbered(upload, course):
    upload(b"Email\nme@a.org\nme@b.org\nme-3@c.org\nme@d.org")
    assert [m.user.username for m in learners(course)] == ["me", "me-2", "me-3", "me-4"]
