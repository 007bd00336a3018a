"""Tables as people save them: any usual separator, decimal commas, title rows and blank rows."""

import csv
import io
import re
from collections import Counter

import numpy as np
from numpy.typing import NDArray

from grader.text import decode

MAX_BYTES = 20 * 2**20
SEPARATORS = "\t;|,"
"""In order of preference. The comma is last because it also occurs inside numbers and names."""
_SAMPLE_ROWS = 200

_COMMENT = re.compile(r"#(\s|#|$)")
_SPACES = re.compile(r"(?<=\d)[ \u00a0\u202f'’](?=\d{3}(?!\d))")
_NUMBER = {
    mark: re.compile(
        rf"[+-]?(?:(?:\d+|[1-9]\d{{0,2}}(?:\{group}\d{{3}})+)(?:\{mark}\d*)?|\{mark}\d+)"
        r"(?:[eE][+-]?\d+)?"
    )
    for mark, group in (".,", ",.")
}
"""What a number looks like, by its decimal mark."""


def read_rows(data: bytes) -> list[list[str]]:
    """The trimmed cells of each row. A blank row is `[]`, so rows keep their numbers.

    Raises `ValueError`, with a message for the user, if the bytes are not a table.
    """
    if len(data) > MAX_BYTES:
        raise ValueError(f"A table can be at most {MAX_BYTES // 2**20} MB.")
    text = decode(data)
    try:
        # Excel reads, and some programs write, a first line that names the separator.
        if named := re.match(r'"?sep=(.)"?(?=\n)', text, re.IGNORECASE):
            return _split(text[named.end() :], named[1])
        sample = "\n".join(text.lstrip().split("\n", _SAMPLE_ROWS)[:_SAMPLE_ROWS])
        return _split(text, max(SEPARATORS, key=lambda mark: _regularity(_split(sample, mark))))
    except csv.Error as error:
        raise ValueError(f"This cannot be read as a table: {error}.") from error


def read_numbers(data: bytes) -> tuple[list[str], NDArray[np.float64]]:
    """The names and values of the numeric columns. Columns of text are left out.

    Raises `ValueError`, with a message for the user, rather than guess at a value.
    """
    rows = {number: row for number, row in enumerate(read_rows(data), 1) if row}
    rows = {number: row for number, row in rows.items() if not _COMMENT.match(row[0])} or rows
    if all(not any(row[1:]) for row in rows.values()):
        rows = {number: row[0].split() for number, row in rows.items()}
    header, body = _header_and_body(rows)
    columns = [
        column
        for column in range(max(map(len, body.values())))
        if 2 * sum(_is_number(_cell(row, column)) for row in body.values())
        > sum(bool(_cell(row, column)) for row in body.values())
    ]
    if not columns:
        raise ValueError("This table has no column of numbers.")
    names = [_cell(header, column) or f"column {column + 1}" for column in columns]
    cells = {
        (number, name, column): _tidy(_cell(row, column))
        for number, row in body.items()
        for name, column in zip(names, columns, strict=True)
    }
    values = np.array(_parse(cells)).reshape(len(body), len(columns))
    if not np.isfinite(values).all():
        raise ValueError("This table holds a number too large to compute with.")
    return names, values


def _split(text: str, separator: str) -> list[list[str]]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    rows = ([cell.strip() for cell in row] for row in reader)
    return [row if any(row) else [] for row in rows]


def _regularity(rows: list[list[str]]) -> int:
    """How many rows share the commonest width above one."""
    return max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)


def _header_and_body(rows: dict[int, list[str]]) -> tuple[list[str], dict[int, list[str]]]:
    """The data starts at the first row with as many numbers as most rows have."""
    counts = {number: sum(map(_is_number, row)) for number, row in rows.items()}
    usual = Counter(count for count in reversed(counts.values()) if count).most_common(1)
    if not usual:
        raise ValueError("This table has no column of numbers.")
    first = next(number for number, count in counts.items() if count >= usual[0][0])
    above = [number for number in rows if number < first]
    # A full-width row with some numbers is data with a gap, which must not pass for a header.
    while above and _has_gap(rows[above[-1]], rows[first]):
        first = above.pop()
    header = rows[above[-1]] if above else []
    # Of two full rows of words, the lower gives the units.
    if len(above) > 1 and sum(map(bool, rows[above[-2]])) >= max(2, len(header)):
        header = rows[above[-2]]
    body = {number: row for number, row in rows.items() if number >= first}
    if len(header) == 1 and all(len(row) == 2 and row[1].isdigit() for row in body.values()):
        raise ValueError(
            f"Row {first} could be one number with a decimal comma, or two numbers. "
            "Use a decimal point, or give each column a name."
        )
    return (header if len(header) >= usual[0][0] else []), body


def _has_gap(row: list[str], below: list[str]) -> bool:
    numeric = [cell for cell, under in zip(row, below, strict=False) if _is_number(under)]
    return len(row) == len(below) and any(map(_is_number, numeric))


def _cell(row: list[str], column: int) -> str:
    return row[column] if column < len(row) else ""


def _tidy(cell: str) -> str:
    return _SPACES.sub("", cell).replace("−", "-")


def _is_number(cell: str) -> bool:
    tidy = _tidy(cell)
    return bool(_NUMBER["."].fullmatch(tidy) or _NUMBER[","].fullmatch(tidy))


def _parse(cells: dict[tuple[int, str, int], str]) -> list[float]:
    """Reads every cell with the one decimal mark that suits them all."""
    unread = {
        mark: next((place for place, cell in cells.items() if not number.fullmatch(cell)), None)
        for mark, number in _NUMBER.items()
    }
    if unread["."] and unread[","]:
        row, name, _ = place = max(unread["."], unread[","])
        if _is_number(cells[place]):
            problem = f"“{cells[place]}” has another decimal mark than the numbers before it"
        else:
            problem = f"“{cells[place]}” is not a number" if cells[place] else "the cell is empty"
        raise ValueError(f"Row {row}, {name}: {problem}.")
    if unread["."]:
        return [float(cell.replace(".", "").replace(",", ".")) for cell in cells.values()]
    if not unread[","]:
        for (row, name, _), cell in cells.items():
            if "," in cell:
                raise ValueError(
                    f"Row {row}, {name}: the comma in “{cell}” could mark decimals or thousands. "
                    "Save the numbers with decimal points and no thousands separators."
                )
    return [float(cell.replace(",", "")) for cell in cells.values()]
