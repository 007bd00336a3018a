"""Links that let somebody choose a password, and which accounts an instructor may have one for."""

from datetime import timedelta

import sqlalchemy as sa
from sqlalchemy.orm import aliased

from app import current
from app.accounts import links
from app.courses import people
from app.database import db, writing
from app.models.accounts import Purpose, User
from app.models.base import now
from app.models.courses import Course, Membership, Role

INVITATION_LIFETIME = timedelta(days=30)
RESET_LIFETIME = timedelta(days=1)


def within_reach(course: Course, instructor: User) -> sa.Select[Membership]:
    """A link gives its holder the whole account, so the account must be nothing beyond the course.

    It was made for the course, has no rights on the server, and is in no course but the
    instructor's, nor is it in use as a fellow instructor's.
    """
    other, own = aliased(Membership), aliased(Membership)
    taught = sa.select(own.course_id).filter_by(user_id=instructor.id, role=Role.INSTRUCTOR)
    is_elsewhere = (other.course_id != course.id) & other.course_id.not_in(taught)
    is_colleague = (other.role == Role.INSTRUCTOR) & User.password_hash.is_not(None)
    standing = sa.exists().where(other.user_id == User.id, is_elsewhere | is_colleague)
    return people.members(course).where(
        Membership.made_account, ~User.is_admin, ~User.may_teach, ~standing
    )


def reaches(instructor: User, member: Membership) -> bool:
    found = within_reach(member.course, instructor).where(Membership.id == member.id)
    return db.session.scalar(found) is not None


def waiting(course: Course, instructor: User) -> sa.Select[Membership]:
    """Those who have yet to use an invitation."""
    return within_reach(course, instructor).where(User.password_hash.is_(None))


def invitation_link(member: Membership) -> str:
    with writing():
        member.invited_at = now()
        token = links.issue(Purpose.PASSWORD, member.user, INVITATION_LIFETIME)
    return f"{current.settings().base_url}/invitation/{token}"


def reset_link(user: User) -> str:
    return links.password_link(user, RESET_LIFETIME)
