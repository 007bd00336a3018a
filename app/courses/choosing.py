"""The page of people that a request asks for, and those that its form chooses."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import sqlalchemy as sa
from flask import request
from sqlalchemy.orm import joinedload

from app import current, paging
from app.courses import people
from app.database import db
from app.errors import Refused
from app.models.courses import Course, Membership, Role
from app.rosters.person import keys_of


@dataclass(frozen=True)
class Listing:
    members: Sequence[Membership]
    total: int
    page: int
    pages: int
    search: str
    section: str
    sections: list[str]


def listing(course: Course, role: Role | None = Role.LEARNER) -> Listing:
    search, section = _filters()
    page = paging.of_models(people.members(course, role, section, search))
    sections = people.sections(course)
    return Listing(page.rows, page.total, page.page, page.pages, search, section, sections)


def chosen(course: Course) -> list[Membership]:
    """The learners who were ticked or pasted, or all in the listing. Refuses if there are none."""
    search, section = _filters()
    learners = people.members(course, Role.LEARNER, section, search)
    if not request.form.get("everyone"):
        ticked = request.form.getlist("member", current.row_id)
        wanted = Membership.id.in_({*ticked, *_pasted(course, request.form.get("listed", ""))})
        learners = people.members(course, Role.LEARNER).where(wanted)
    if found := list(db.session.scalars(learners)):
        return found
    raise Refused("Tick at least one learner first.")


def describe(members: Sequence[Membership]) -> str:
    return members[0].name if len(members) == 1 else f"{len(members):,} learners"


def _filters() -> tuple[str, str]:
    return request.args.get("search", "")[:200], request.args.get("section", "")


def _pasted(course: Course, text: str) -> list[int]:
    words = dict.fromkeys(re.findall(r"[^\s,;#]+", text.casefold()))
    if not words:
        return []
    known = defaultdict(set)
    learners = sa.select(Membership).filter_by(course_id=course.id, role=Role.LEARNER)
    for member in db.session.scalars(learners.options(joinedload(Membership.user))):
        # What a learner typed counts only for those of whom staff know nothing.
        own = [value for name, value in keys_of(member) if name != "canvas_id"]
        for value in own or filter(None, [member.user.username, member.user.email]):
            known[value].add(member.id)
    if unclear := [word[:60] for word in words if len(known[word]) != 1]:
        raise Refused(f"No single learner matches {', '.join(unclear[:10])}. Nothing was changed.")
    return [key for word in words for key in known[word]]
