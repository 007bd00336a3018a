"""Putting people into a course, changing their place in it, and taking them out.

Nobody's account is ever put into a course by somebody else. Staff hold a place with a new, unused
account; its owner either takes that up or moves the place to an account of their own.
"""

import re
import secrets
from collections.abc import Collection, Mapping

import sqlalchemy as sa
from sqlalchemy.orm import aliased

from app.accounts import links
from app.accounts.users import fold
from app.courses.access import membership_of
from app.database import db, writing
from app.errors import Refused
from app.models.accounts import Link, User
from app.models.assignments import Extension, Override
from app.models.courses import Course, Membership, Role
from app.models.grades import Change
from app.rosters.person import DETAILS, IDENTIFIERS

CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"
"""None that could be taken for another."""
# Otherwise the session searches the whole list of ids for each object that it holds.
_IN_BULK = {"synchronize_session": "fetch"}


def new_join_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(8))


def course_with_code(typed: str) -> Course | None:
    code = re.sub(r"[\W_]", "", typed).upper()
    return db.session.scalar(sa.select(Course).where(Course.join_code == code))


def join(
    course: Course, user: User, role: Role = Role.LEARNER, *, made_account: bool = False
) -> Membership:
    """At the user's own request. Somebody who is already in the course keeps their place."""
    with writing(user):
        if member := membership_of(user.id, course.id):
            return member
        names = {"first_name": user.first_name, "last_name": user.last_name or _no_name(user)}
        member = Membership(course=course, user=user, role=role, made_account=made_account, **names)
        db.session.add(member)
        links.revoke(user)
    return member


def _no_name(user: User) -> str:
    return "" if user.first_name else user.name


def is_unused(member: Membership) -> bool:
    """Whether the account is still only a held place, which staff may readdress or delete."""
    user = member.user
    return member.made_account and not (user.password_hash or user.is_admin or user.may_teach)


def set_details(changes: Mapping[Membership, Mapping[str, str | None]]) -> None:
    """Of the memberships. An account that somebody uses is theirs alone to change."""
    readdressed = [
        member
        for member, details in changes.items()
        if details.get("email", member.email) != member.email and is_unused(member)
    ]
    with writing():
        for member, details in changes.items():
            for name, value in details.items():
                setattr(member, name, value)
        if readdressed:
            _readdress(readdressed)


def _readdress(held: Collection[Membership]) -> None:
    """Whoever has a mistaken address must not be able to take the place."""
    for member in held:
        member.user.email = member.invited_at = None
    theirs = Link.user_id.in_([member.user_id for member in held])
    db.session.execute(sa.delete(Link).where(theirs), execution_options=_IN_BULK)
    wanted = {fold(member.email): member.user for member in held if member.email}
    taken = set(db.session.scalars(sa.select(User.email).where(User.email.in_(wanted))))
    for email in wanted.keys() - taken:
        wanted[email].email = email


def take_place(held: Membership, user: User) -> None:
    """Moves a held place to the user's own account, or merges it with one they already have."""
    with writing():
        member = join(held.course, user, held.role)
        known = [name for name in IDENTIFIERS if getattr(member, name) and getattr(held, name)]
        if any(getattr(member, name) != getattr(held, name) for name in known):
            raise Refused(f"You are already in this course as {member.name}.", 409)
        for name in DETAILS:
            setattr(member, name, getattr(held, name) or getattr(member, name))
        member.role = held.role if held.role.covers(member.role) else member.role
        member.sections = [*member.sections, *held.sections]
        member.extra_time = max(member.extra_time, held.extra_time)
        for table, key in [(Extension, "assignment_id"), (Override, "item_id")]:
            own = aliased(table)
            clashes = sa.select(getattr(own, key)).filter_by(user_id=user.id)
            moving = sa.update(table).filter_by(user_id=held.user_id)
            db.session.execute(
                moving.where(getattr(table, key).not_in(clashes)).values(user_id=user.id)
            )
        trail = sa.update(Change).filter_by(learner_id=held.user_id)
        db.session.execute(trail.values(learner_id=user.id))
        links.revoke(user)
        remove([held])


def set_role(member: Membership, role: Role) -> None:
    with writing(member.course):
        if role != member.role:
            _keep_an_instructor(member)
            member.role = role
            if not is_unused(member):
                links.revoke(member.user)


def remove(members: Collection[Membership]) -> None:
    """Their work is kept, and comes back if they do. An account that was never used goes too."""
    user_ids = [member.user_id for member in members]
    unused = [member.user_id for member in members if is_unused(member)]
    with writing():
        for member in members:
            _keep_an_instructor(member)
        leaving = sa.delete(Membership).where(Membership.id.in_([m.id for m in members]))
        db.session.execute(leaving, execution_options=_IN_BULK)
        # The work they leave here is standing, which other courses' staff must not reach.
        elsewhere = sa.update(Membership).where(Membership.user_id.in_(user_ids))
        db.session.execute(elsewhere.values(made_account=False), execution_options=_IN_BULK)
        accounts = sa.delete(User).where(User.id.in_(unused), User.password_hash.is_(None))
        db.session.execute(accounts, execution_options=_IN_BULK)


def _keep_an_instructor(leaving: Membership) -> None:
    if leaving.role != Role.INSTRUCTOR or is_unused(leaving):
        return
    others = sa.select(Membership.id).filter_by(course_id=leaving.course_id, role=Role.INSTRUCTOR)
    others = others.join(User).where(Membership.id != leaving.id, User.password_hash.is_not(None))
    if not db.session.scalar(others):
        raise Refused("A course needs an instructor. Make somebody else one first.", 409)
