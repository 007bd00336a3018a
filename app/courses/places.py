"""Holding places in a course, each with a new account that has no password until it is taken up."""

import itertools
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import sqlalchemy as sa

from app.accounts.users import fold
from app.database import db, writing
from app.models.accounts import User
from app.models.courses import Course, Membership, Placement, Role
from app.rosters.person import IDENTIFIERS, Person


def hold(course: Course, people: Sequence[Person], role: Role = Role.LEARNER) -> list[int]:
    """The ids of their memberships."""
    shared = {"course_id": course.id, "role": role, "made_account": True}
    with writing():
        user_ids = _insert(User, "username", list(_accounts(people)))
        places = [
            {**shared, **_identifiers(person), **_names(person), "user_id": key}
            for person, key in zip(people, user_ids, strict=True)
        ]
        member_ids = _insert(Membership, "user_id", places)
        _place({key: each.sections or () for key, each in zip(member_ids, people, strict=True)})
    return member_ids


def set_sections(sections: Mapping[int, Iterable[str]]) -> None:
    """By membership id."""
    with writing():
        old = sa.delete(Placement).where(Placement.membership_id.in_(sections))
        db.session.connection().execute(old)
        _place(sections)


def _place(sections: Mapping[int, Iterable[str]]) -> None:
    rows = [{"membership_id": key, "section": name} for key in sections for name in sections[key]]
    if rows:
        db.session.connection().execute(sa.insert(Placement), rows)


def _accounts(people: Sequence[Person]) -> Iterator[dict[str, Any]]:
    """Each under the nearest username that is free, and with its email if that is."""
    logins = db.session.execute(sa.select(User.username, User.email))
    taken = set(itertools.chain.from_iterable(logins))
    numbers = defaultdict[str, Iterator[int]](lambda: itertools.count(2))
    for person in people:
        wanted = fold(person.username or person.email or person.student_id).partition("@")[0]
        username = stem = re.sub(r"[^\w.-]", "", wanted)[:56] or "learner"
        while username in taken:
            username = f"{stem}-{next(numbers[stem])}"
        email = None if fold(person.email) in taken else fold(person.email) or None
        taken.update([username, email])
        yield {"username": username, "email": email, **_names(person)}


def _names(person: Person) -> dict[str, Any]:
    return {"first_name": person.first_name or "", "last_name": person.last_name or ""}


def _identifiers(person: Person) -> dict[str, str | None]:
    return {name: getattr(person, name) or None for name in IDENTIFIERS}


def _insert(model: type[User | Membership], unique: str, rows: list[dict[str, Any]]) -> list[int]:
    """Their ids, matched by a column of their own: SQLite returns a batch in no promised order."""
    if not rows:
        return []
    insert = sa.insert(model).returning(getattr(model, unique), model.id)
    ids: dict[object, int] = dict(db.session.connection().execute(insert, rows).all())
    return [ids[row[unique]] for row in rows]
