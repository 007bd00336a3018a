"""What importing a roster would change, and changing it all at once."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from app.accounts.users import fold
from app.courses import enrolment, people, places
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
        return _changes(self.person, self.member)

    @property
    def moves(self) -> bool:
        return _moves(self.person, self.member)

    @property
    def key(self) -> str:
        return f"{self.person.row}-{self.member.id}"


@dataclass(frozen=True)
class Plan:
    new: list[Person] = field(default_factory=list)
    changed: list[Match] = field(default_factory=list)
    same: list[Person] = field(default_factory=list)
    doubtful: list[Match] = field(default_factory=list)
    """Alike only in name, or in what the member typed. Staff say whether they are one person."""
    absent: list[Membership] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)


def plan(course: Course, listed: Sequence[Person]) -> Plan:
    made, known = Plan(), people.as_listed(course)
    strangers, matched, index = [], dict[int, Person](), _index(known)
    for person in listed:
        # By the identifiers that staff have given, never by what an account says of itself.
        found = sorted({member_id for key in keys_of(person) for member_id in index.get(key, ())})
        if len(found) > 1:
            names = " and ".join(known[member_id].name for member_id in found[:3])
            made.problems.append(f"Row {person.row}: its details belong to {names}.")
        elif not found:
            strangers.append(person)
        elif (first := matched.setdefault(found[0], person)) is not person:
            name = known[found[0]].name
            made.problems.append(f"Row {person.row}: this and row {first.row} are both {name}.")
    same = {key for key, person in matched.items() if _is_same(person, known[key])}
    others = people.members(course).where(Membership.id.in_(known.keys() - same))
    members = {member.id: member for member in db.session.scalars(others)}
    for key, person in matched.items():
        if key in same:
            made.same.append(person)
        elif key in members:  # unless removed this instant
            made.changed.append(Match(person, members.pop(key)))
    _pair_lookalikes(made, strangers, list(members.values()))
    return made


def _index(known: Mapping[int, Person]) -> dict[tuple[str, str], list[int]]:
    index = defaultdict(list)
    for member_id, person in known.items():
        for key in keys_of(person):
            index[key].append(member_id)
    return index


def _is_same(person: Person, known: Person) -> bool:
    return not (_changes(person, known) or _moves(person, known))


def _changes(person: Person, known: Person | Membership) -> dict[str, str]:
    """New details by name. An empty cell erases nothing, and neither do lost leading zeros."""
    pairs = ((name, getattr(person, name), getattr(known, name)) for name in DETAILS)
    return {
        name: new
        for name, new, old in pairs
        if new and new != old and not (name == "student_id" and new.zfill(len(old or "")) == old)
    }


def _moves(person: Person, known: Person | Membership) -> bool:
    return person.sections is not None and person.sections != tuple(known.sections or ())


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
        enrolment.set_details({match.member: match.changes for match in changed})
        places.set_sections({m.member.id: m.person.sections or () for m in changed if m.moves})
        places.hold(course, new)
    return len(new), len(changed), len(leaving)
