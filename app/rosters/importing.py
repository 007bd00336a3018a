"""What importing a roster would change, and changing it all at once."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from app.accounts.users import fold
from app.courses import enrolment, people
from app.database import db, writing
from app.errors import Refused
from app.models.courses import Course, Membership, Role
from app.rosters.person import DETAILS, IDENTIFIERS, Person, keys_of


@dataclass(frozen=True)
class Match:
    person: Person
    member: Membership

    @property
    def changes(self) -> dict[str, str]:
        """New details by name. An empty cell erases nothing, and neither do lost leading zeros."""
        pairs = {name: (getattr(self.person, name), getattr(self.member, name)) for name in DETAILS}
        return {
            name: new
            for name, (new, old) in pairs.items()
            if new and new.zfill(len(old or "") if name == "student_id" else 0) != old
        }

    @property
    def moves(self) -> bool:
        sections = self.person.sections
        return sections is not None and list(sections) != self.member.sections

    @property
    def key(self) -> str:
        return f"{self.person.row}-{self.member.id}"


@dataclass(frozen=True)
class Plan:
    new: list[Person] = field(default_factory=list)
    changed: list[Match] = field(default_factory=list)
    same: list[Match] = field(default_factory=list)
    doubtful: list[Match] = field(default_factory=list)
    """Alike only in name, or in what the member typed. Staff say whether they are one person."""
    absent: list[Membership] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)


def plan(course: Course, listed: Sequence[Person]) -> Plan:
    members = list(db.session.scalars(people.members(course)))
    made, strangers, rows = Plan(), [], dict[Membership, int]()
    known = _index(members)
    for person in listed:
        found = _matches(person, known)
        if len(found) > 1:
            names = " and ".join(member.name for member in found[:3])
            made.problems.append(f"Row {person.row}: its details belong to {names}.")
        elif not found:
            strangers.append(person)
        elif (row := rows.setdefault(found[0], person.row)) != person.row:
            made.problems.append(f"Row {person.row}: this and row {row} are both {found[0].name}.")
        else:
            match = Match(person, found[0])
            (made.changed if match.changes or match.moves else made.same).append(match)
    _pair_lookalikes(made, strangers, [member for member in members if member not in rows])
    return made


def _index(members: list[Membership]) -> dict[tuple[str, str], list[Membership]]:
    known = defaultdict(list)
    for member in members:
        for key in keys_of(member):
            known[key].append(member)
    return known


def _matches(person: Person, known: dict[tuple[str, str], list[Membership]]) -> list[Membership]:
    """By the identifiers that staff have given, never by what an account says of itself."""
    return list(dict.fromkeys(each for key in keys_of(person) for each in known.get(key, ())))


def _pair_lookalikes(made: Plan, strangers: list[Person], unlisted: list[Membership]) -> None:
    alike = defaultdict(list)
    for member in unlisted:
        for hint in {*_hints(member), member.user.username, member.user.email} - {None}:
            alike[hint].append(member)
    free = set(unlisted)
    for person in strangers:
        candidates = (each for hint in _hints(person) for each in alike.get(hint, [])[:20])
        if twin := next((m for m in candidates if m in free and not _differ(person, m)), None):
            free.remove(twin)
            made.doubtful.append(Match(person, twin))
        else:
            made.new.append(person)
    made.absent.extend(m for m in unlisted if m in free and m.role == Role.LEARNER)


def _hints(somebody: Person | Membership) -> Iterator[str]:
    """The strongest first."""
    email, name = somebody.email or "", f"{somebody.first_name or ''} {somebody.last_name or ''}"
    number = (somebody.student_id or "").lstrip("0")
    return filter(None, map(fold, [email, somebody.username, number, email.split("@")[0], name]))


def _differ(person: Person, member: Membership) -> bool:
    """A changed address is no sign of another person, nor are lost leading zeros."""
    pairs = ((getattr(person, n), getattr(member, n)) for n in IDENTIFIERS if n != "email")
    return any(a and b and fold(a).lstrip("0") != fold(b).lstrip("0") for a, b in pairs)


def apply(
    course: Course, listed: Sequence[Person], confirmed: Collection[str], removed: Collection[int]
) -> tuple[int, int, int]:
    """How many were added, changed and removed.

    `confirmed` has the keys of the doubtful matches that are right, and `removed` the ids of the
    absent members who should go.
    """
    with writing(course):
        made = plan(course, listed)
        if made.problems:
            raise Refused(f"Nothing was imported. {made.problems[0]}", 409)
        changed = made.changed + [match for match in made.doubtful if match.key in confirmed]
        new = made.new + [match.person for match in made.doubtful if match.key not in confirmed]
        leaving = [member for member in made.absent if member.id in removed]
        enrolment.remove(leaving)
        for match in changed:
            enrolment.set_details(match.member, match.changes)
            if match.moves:
                match.member.sections = match.person.sections or ()
        enrolment.hold_places(course, new)
    return len(new), len(changed), len(leaving)
