"""The people in a class list from Canvas, Moodle, Blackboard, Brightspace or a spreadsheet."""

import re
from dataclasses import dataclass, field

from msgspec.structs import replace

from app.rosters.columns import Column, Layout, find_layout
from app.rosters.person import (
    DETAILS,
    IDENTIFIERS,
    MAX_NAME,
    Person,
    is_email,
    keys_of,
    split_sections,
    tidy,
)
from app.rosters.sheets import Sheet, read_sheets

Cells = dict[Column, str]

_NO_HEADINGS = (
    "No row of headings was found that has a column for email, username or student ID. Name the "
    "columns “First name”, “Last name” and at least one of “Email”, “Username” and “Student ID”."
)
_TOTAL = re.compile(r"((class|grand) )?(totals?|average):?", re.IGNORECASE)
_SUMMARY = re.compile(
    r"(points possible|totals?|sum|mean|median|count|generated|exported|printed|downloaded|source"
    r"|notes?|end of|page \d+|\d+ [a-z]+)\b(?!,)|# ",
    re.IGNORECASE,
)
# What Cyrillic, Polish or Chinese becomes when a spreadsheet saves it in its region's code page.
_GARBLED = re.compile(r"[¡-ÿ]{4}|[^\W\d][£¥©«¯°±³¶¹¼¾¿\ufffd]|[£¥¯³¼¾][^\W\d]|\?\?")
_SUFFIX = re.compile(r"(,? (?:Jr|Sr|II|III|IV)\.?)(?=,|$)")
_PARTICLES = re.compile(r"(?: (?:v[ao]n|de[lnr]?|d[aiu]|dos|l[ae]|te[nr]|bin|al))+$")
_MARKED_AS_TEXT = re.compile(r"""="(.*)"|[#'](.*)""")
_ROUNDED = re.compile(r"\d[.,]\d+E\+\d+", re.IGNORECASE)
_WITH_DECIMALS = re.compile(r"(\d+)[.,]00?")
_NOTHING = {"", "-", "–", "—", "n/a", "#n/a"}


@dataclass(frozen=True)
class Roster:
    people: list[Person] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    """Each names its row. A roster with any is not imported."""
    notes: list[str] = field(default_factory=list)
    """On rows that were left out."""


def read_roster(data: bytes) -> Roster:
    """Raises `ValueError`, with a message for the user, if the file as a whole cannot be used."""
    sheets = read_sheets(data)
    if not any(map(any, sheets)):
        raise ValueError("This file is empty.")
    usable = [(sheet, layout) for sheet in sheets if (layout := find_layout(sheet))]
    if not usable:
        raise ValueError(_NO_HEADINGS)
    roster = _read(*usable[0])
    if not roster.people and not roster.problems:
        raise ValueError("This file has headings, but nobody under them.")
    if len(usable) > 1:
        roster.notes.append("Several sheets list people. Only the first of them was read.")
    return roster


def _read(sheet: Sheet, layout: Layout) -> Roster:
    roster, seen = Roster(), dict[tuple[str, str], int]()
    for number, row in enumerate(sheet[layout.header + 1 :], layout.header + 2):
        cells = {c: tidy(row[place]) for c, place in layout.places.items() if place < len(row)}
        cells = {column: text for column, text in cells.items() if text}
        if not re.search(r"\w", "".join(cells.values())) or (
            layout.header >= 0 and row == sheet[layout.header]
        ):
            continue
        if what := _not_a_person(cells, layout):
            roster.notes.append(f"Row {number} was left out, as {what}.")
            continue
        try:
            if any(row[layout.width :]):
                raise ValueError("it has more cells than headings. Put quotes round any comma")
            _add(_person(number, cells, layout), roster, seen)
        except ValueError as problem:
            roster.problems.append(f"Row {number}: {problem}.")
    return roster


def _not_a_person(cells: Cells, layout: Layout) -> str:
    # A label alone, or a total with its figures. Somebody called Sum has other details.
    label, *others = sorted(cells, key=layout.places.__getitem__)
    is_lone_label = not others and len(layout.places) > 1 and _SUMMARY.match(cells[label])
    is_total = _TOTAL.fullmatch(cells[label]) and not any(
        re.search(r"[^\d.,%]", cells[column]) for column in others
    )
    if is_total or (is_lone_label and "@" not in cells[label]):
        return f"“{cells[label][:40]}” is not a person"
    if layout.is_canvas and Column.STUDENT_ID not in cells:
        is_named_so = {"test", "student"} == set(
            re.findall(r"\w+", " ".join(_names(cells)).lower())
        )
        if is_named_so or re.fullmatch(r"[0-9a-fA-F]{40}", cells.get(Column.CANVAS_LOGIN, "")):
            return "it is Canvas's test student"
    if cells.get(Column.USERNAME, "").lower().endswith("_previewuser"):
        return "it is Blackboard's preview user"
    return ""


def _person(row: int, cells: Cells, layout: Layout) -> Person:
    first, last = _names(cells, surname_first=layout.is_canvas)
    login, number = _identifier(cells, Column.CANVAS_LOGIN), _identifier(cells, Column.ID)
    email = _identifier(cells, Column.EMAIL) or (login if is_email(login) else "")
    # Canvas writes "A and B", or "A, B, and C".
    separator = r",? and |,(?=.*, and )" if layout.is_canvas else "[,;]"
    sections = split_sections(cells.get(Column.SECTIONS, "")[:10_000], separator)
    student_id = _identifier(cells, Column.STUDENT_ID) or ("" if layout.is_canvas else number)
    person = Person(
        row=row,
        first_name=first or None,
        last_name=last or None,
        email=_address(email) if email else None,
        username=_identifier(cells, Column.USERNAME) or (login if login != email else "") or None,
        student_id=student_id or None,
        canvas_id=(number if layout.is_canvas else "") or None,
        sections=sections if Column.SECTIONS in layout.places else None,
    )
    for name, label in DETAILS.items():
        if name != "email" and len(getattr(person, name) or "") > MAX_NAME:
            raise ValueError(f"the {label} is longer than {MAX_NAME} characters")
    if _GARBLED.search(f"{first} {last}"):
        raise ValueError(f"“{person.name}” is garbled. Save the file as “CSV UTF-8” or .xlsx")
    if not keys_of(person):
        raise ValueError(f"{person.name or 'it'} has no email, username or student ID")
    return person


def _names(cells: Cells, surname_first: bool = False) -> tuple[str, str]:
    first, last = cells.get(Column.FIRST_NAME, ""), cells.get(Column.LAST_NAME, "")
    if first or last:
        return first, last
    before, suffix, after = [*_SUFFIX.split(cells.get(Column.NAME, ""), maxsplit=1), "", ""][:3]
    if "," in (whole := before + after) or surname_first:
        last, _, first = whole.partition(",")
    else:
        first, _, last = whole.rpartition(" ")
        if particles := _PARTICLES.search(first[:MAX_NAME]):
            first, last = first[: particles.start()], f"{particles[0]} {last}"
    return first.strip(), last.strip() + suffix


def _identifier(cells: Cells, column: Column) -> str:
    """Without the marks that keep a spreadsheet from taking it for a number."""
    text = cells.get(column, "")
    if text.lower() in _NOTHING:
        return ""
    if marked := _MARKED_AS_TEXT.fullmatch(text):
        text = (marked[1] or marked[2] or "").strip()
    if _ROUNDED.fullmatch(text):
        raise ValueError(f"a spreadsheet has rounded an ID to “{text}”. Format the column as text")
    return whole[1] if (whole := _WITH_DECIMALS.fullmatch(text)) else text


def _address(text: str) -> str:
    address = text.lower().rpartition("<")[2].removesuffix(">").removeprefix("mailto:")
    if text.count("@") != 1 or not is_email(address):
        raise ValueError(f"“{text[:80]}” is not an email address")
    return address


def _add(person: Person, roster: Roster, seen: dict[tuple[str, str], int]) -> None:
    """Somebody listed again, as for a second section, is merged with their first row."""
    keys = keys_of(person)
    shared = [key for key in keys if key in seen]
    if not shared:
        place = len(roster.people)
        roster.people.append(person)
    else:
        for key in shared:
            _check_same(person, roster.people[seen[key]], key[0], seen[key] == seen[shared[0]])
        place = seen[shared[0]]
        roster.people[place] = merged = _merged(roster.people[place], person)
        roster.notes.append(f"Row {person.row} repeats row {merged.row}, and was merged with it.")
    seen.update(dict.fromkeys(keys, place))


def _check_same(person: Person, earlier: Person, shared: str, is_only_match: bool) -> None:
    pairs = ((getattr(person, name), getattr(earlier, name)) for name in DETAILS)
    if not is_only_match or any(a and b and a.casefold() != b.casefold() for a, b in pairs):
        raise ValueError(
            f"the {IDENTIFIERS[shared]} “{getattr(person, shared)}” is also in row {earlier.row}, "
            "with other details"
        )


def _merged(earlier: Person, person: Person) -> Person:
    details = {name: getattr(earlier, name) or getattr(person, name) for name in DETAILS}
    both = tuple(sorted({*(earlier.sections or ()), *(person.sections or ())}))
    return replace(earlier, **details, sections=None if earlier.sections is None else both)
