"""The gradebook as files: one to keep, and one in the shape that each LMS imports."""

import codecs
import csv
import io
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from typing import Literal, Self

import sqlalchemy as sa
import xlsxwriter

from app.gradebook.book import Row
from app.models.assignments import Assignment
from app.models.courses import Membership
from app.spreadsheets import as_text

Cell = str | float | None
Table = list[list[Cell]]


class Shape(StrEnum):
    PLAIN = "plain"
    WORKBOOK = "workbook"
    CANVAS = "canvas"
    MOODLE = "moodle"
    BLACKBOARD = "blackboard"
    BRIGHTSPACE = "brightspace"


_LOGINS = [Membership.student_id, Membership.username]
_MATCHED_BY = {
    Shape.CANVAS: [*_LOGINS, Membership.email, Membership.canvas_id],
    Shape.MOODLE: [*_LOGINS, Membership.email],
    Shape.BLACKBOARD: [Membership.username],
    Shape.BRIGHTSPACE: _LOGINS,
}


@dataclass(frozen=True)
class Column:
    """An assignment, as plain values: a model's are too slow to read for every learner."""

    id: int
    title: str
    points: float
    items: dict[int, str]
    """Their titles, by id."""
    heading: str = ""
    """The LMS's own, if the instructor gave it."""

    @classmethod
    def of(cls, assignment: Assignment, heading: str) -> Self:
        items = {item.id: item.exercise.title for item in assignment.items}
        return cls(assignment.id, assignment.title, assignment.points, items, heading)


@dataclass(frozen=True)
class File:
    data: bytes
    extension: str
    media_type: str


def is_known_to(shape: Shape) -> sa.ColumnElement[bool]:
    """One row that the LMS cannot match can spoil a whole import, so such learners are left out."""
    identifiers = _MATCHED_BY.get(shape, [Membership.id])
    return sa.or_(*(identifier.is_not(None) for identifier in identifiers))


def export(shape: Shape, columns: Sequence[Column], rows: Sequence[Row]) -> File:
    table = _TABLES[shape](columns, rows)
    if shape == Shape.WORKBOOK:
        return _workbook(table)
    if shape == Shape.BLACKBOARD:
        text = _delimited(table, "\t", csv.QUOTE_ALL)
        return File(
            codecs.BOM_UTF16_LE + text.encode("utf-16-le"), "xls", "application/octet-stream"
        )
    # Excel needs the byte-order mark to read UTF-8.
    encoding = "utf-8-sig" if shape == Shape.PLAIN else "utf-8"
    return File(_delimited(table, ",", csv.QUOTE_MINIMAL).encode(encoding), "csv", "text/csv")


def _plain(columns: Sequence[Column], rows: Sequence[Row]) -> Table:
    header: list[Cell] = ["Last name", "First name", "Student ID", "Username", "Email", "Account"]
    header += ["Sections", "Total (%)", "Awaiting marks"]
    for each in columns:
        header.append(f"{each.title} (out of {each.points:g})")
        header += [f"{each.title}: {title} (%)" for title in each.items.values()]

    def line(row: Row) -> list[Cell]:
        who = row.learner
        cells: list[Cell] = [who.last_name, who.first_name, who.student_id, who.username, who.email]
        cells += [who.user.username, ", ".join(who.sections), _scaled(row.total, 100)]
        cells.append(", ".join(each.title for each in columns if row.scores[each.id].pending))
        for each in columns:
            scored, score = row.scores[each.id], row.score(each.id)
            cells.append("Excused" if row.is_excused(each.id) else _scaled(score, each.points))
            for item in map(scored.items.get, each.items):
                if item and item.excused:
                    cells.append("Excused")
                else:
                    cells.append(None if score is None or not item else _scaled(item.score, 100))
        return cells

    return [header, *map(line, rows)]


def _canvas(columns: Sequence[Column], rows: Sequence[Row]) -> Table:
    identity = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]
    table: Table = [
        [*identity, *_headings(columns)],
        ["    Points Possible", *[None] * 4, *(each.points for each in columns)],
    ]
    for row in rows:
        who = row.learner
        name = ", ".join(filter(None, [who.last_name, who.first_name]))
        known = [who.canvas_id, who.student_id, who.username or who.email]
        table.append([name, *known, " and ".join(who.sections), *_points(columns, row, "EX")])
    return table


def _moodle(columns: Sequence[Column], rows: Sequence[Row]) -> Table:
    identity = {"First name": "first_name", "Last name": "last_name", "ID number": "student_id"}
    identity |= {"Username": "username", "Email address": "email"}
    return _simple(identity, columns, rows)


def _blackboard(columns: Sequence[Column], rows: Sequence[Row]) -> Table:
    identity = {"Last Name": "last_name", "First Name": "first_name"}
    identity |= {"Username": "username", "Student ID": "student_id"}
    return _simple(identity, columns, rows, " [Total Pts: {:g}]")


def _brightspace(columns: Sequence[Column], rows: Sequence[Row]) -> Table:
    offered = {"OrgDefinedId": "student_id", "Username": "username"}
    identity = {k: v for k, v in offered.items() if any(getattr(row.learner, v) for row in rows)}
    header, *lines = _simple(identity or offered, columns, rows, " Points Grade")
    for line in lines:
        line[: len(identity)] = [cell and f"#{cell}" for cell in line[: len(identity)]]
    return [[*header, "End-of-Line Indicator"], *([*line, "#"] for line in lines)]


_TABLES: dict[Shape, Callable[[Sequence[Column], Sequence[Row]], Table]] = {
    Shape.PLAIN: _plain,
    Shape.WORKBOOK: _plain,
    Shape.CANVAS: _canvas,
    Shape.MOODLE: _moodle,
    Shape.BLACKBOARD: _blackboard,
    Shape.BRIGHTSPACE: _brightspace,
}


def _simple(
    identity: Mapping[str, str], columns: Sequence[Column], rows: Sequence[Row], suffix: str = ""
) -> Table:
    """`identity` gives the membership's attribute for each heading."""
    table: Table = [[*identity, *_headings(columns, suffix)]]
    for row in rows:
        known = (getattr(row.learner, name) for name in identity.values())
        table.append([*known, *_points(columns, row)])
    return table


def _headings(columns: Sequence[Column], suffix: str = "") -> list[str]:
    return [c.heading or c.title + suffix.format(c.points) for c in columns]


def _points(columns: Sequence[Column], row: Row, excused: str | None = None) -> list[Cell]:
    """A score that awaits marks is left blank, since an LMS would show it as final."""

    def cell(key: int, points: float) -> Cell:
        if row.is_excused(key):
            return excused
        return None if row.scores[key].pending else _scaled(row.score(key), points)

    return [cell(each.id, each.points) for each in columns]


@lru_cache(maxsize=4096)  # scores repeat, and rounding is slow
def _scaled(score: float | None, full: float) -> float | None:
    return None if score is None else round(score * full, 2)


def _delimited(table: Table, delimiter: str, quoting: Literal[0, 1]) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, quoting=quoting).writerows(
        [as_text(cell) if isinstance(cell, str) else cell for cell in line] for line in table
    )
    return text.getvalue()


def _workbook(table: Table) -> File:
    """Its cells have types, so a spreadsheet keeps an id's zeros and runs no name."""
    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"constant_memory": True}) as workbook:
        sheet = workbook.add_worksheet("Grades")
        sheet.freeze_panes(1, 2)
        for row, line in enumerate(table):
            for column, cell in enumerate(line):
                if isinstance(cell, str):
                    sheet.write_string(row, column, cell)
                elif cell is not None:
                    sheet.write_number(row, column, cell)
    media_type = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
    return File(data.getvalue(), "xlsx", media_type)
