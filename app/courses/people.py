"""Finding a course's people."""

import re
from collections import defaultdict

import sqlalchemy as sa
from sqlalchemy.orm import contains_eager, selectinload

from app import searching
from app.database import db
from app.models.accounts import User
from app.models.courses import Course, Membership, Placement, Role
from app.rosters.person import DETAILS, Person, split_sections

_SEARCHED = (
    *(Membership.first_name, Membership.last_name, Membership.student_id),
    *(Membership.email, Membership.username, User.username, User.email),
)


def members(
    course: Course, role: Role | None = None, section: str = "", search: str = ""
) -> sa.Select[Membership]:
    """In order of name, each with its user and sections."""
    found = (
        sa.select(Membership)
        .join(Membership.user)
        .where(Membership.course_id == course.id)
        .options(contains_eager(Membership.user), selectinload(Membership.placements))
        .order_by(sa.func.lower(Membership.last_name), Membership.first_name, Membership.id)
    )
    if role:
        found = found.where(Membership.role == role)
    if section:
        found = found.where(Membership.placements.any(section=section))
    return found.where(*searching.conditions(search, _SEARCHED))


def count(found: sa.Select[Membership]) -> int:
    return db.session.scalar(found.order_by(None).with_only_columns(sa.func.count())) or 0


def sections(course: Course) -> list[str]:
    names = sa.select(Placement.section).join(Membership).filter_by(course_id=course.id)
    return sorted(db.session.scalars(names.distinct()))


def sections_named(course: Course, text: str) -> tuple[str, ...]:
    """Those in a typed list. One whose name in the LMS has a comma stays whole."""
    names = set()
    for name in sorted(sections(course), key=len, reverse=True):
        text, times = re.subn(rf"(^|[,;]) *{re.escape(name)} *(?=[,;]|$)", r"\1", text)
        if times:
            names.add(name)
    return tuple(sorted(names.union(split_sections(text))))


def as_listed(course: Course) -> dict[int, Person]:
    """What staff know of each member, by membership id. Far quicker to load than the members."""
    sections = defaultdict(list)
    placed = sa.select(Placement.membership_id, Placement.section).join(Membership)
    for key, name in db.session.execute(placed.where(Membership.course_id == course.id)):
        sections[key].append(name)
    details = sa.select(Membership.id, *(getattr(Membership, name) for name in DETAILS))
    return {
        key: Person(sections=tuple(sorted(sections[key])), **dict(zip(DETAILS, row, strict=True)))
        for key, *row in db.session.execute(details.filter_by(course_id=course.id))
    }
