"""Who may do what in a course. An administrator counts as an instructor of every course."""

from dataclasses import dataclass

import sqlalchemy as sa
from flask import abort

from app.accounts.access import me, require_account
from app.database import db
from app.models.accounts import User
from app.models.courses import Course, Membership, Role


@dataclass(frozen=True)
class Visit:
    """A user in a course. `courses/layout.html` expects one as `visit`."""

    course: Course
    role: Role
    membership: Membership | None
    """An administrator may have none."""

    @property
    def is_staff(self) -> bool:
        return self.role.covers(Role.ASSISTANT)

    @property
    def is_instructor(self) -> bool:
        return self.role == Role.INSTRUCTOR


def membership_of(user_id: int, course_id: int) -> Membership | None:
    return db.session.scalar(sa.select(Membership).filter_by(course_id=course_id, user_id=user_id))


def visit_by(user: User, course_id: int, least: Role = Role.LEARNER) -> Visit:
    """Aborts with 404 for an outsider, and with 403 for a member whose role is too low."""
    course = db.session.get(Course, course_id) or abort(404)
    membership = membership_of(user.id, course_id)
    role = Role.INSTRUCTOR if user.is_admin else (membership or abort(404)).role
    if not role.covers(least):
        abort(403)
    return Visit(course, role, membership)


def as_member(course_id: int, least: Role = Role.LEARNER) -> Visit:
    """The request's visit. Like the two below, it sends a stranger to sign in."""
    require_account()
    return visit_by(me(), course_id, least)


def as_staff(course_id: int) -> Visit:
    return as_member(course_id, Role.ASSISTANT)


def as_instructor(course_id: int) -> Visit:
    return as_member(course_id, Role.INSTRUCTOR)
