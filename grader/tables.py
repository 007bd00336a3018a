"""Tables of numbers as people save them: decimal commas, title rows, indexes and totals."""

import re
from collections import Counter

import numpy as np
from numpy.typing import NDArray

from grader.delimited import MAX_CELLS, MAX_ROWS, separated, text_of

MAX_COLUMNS = 5000
_OTHER_ROWS = 1000
"""Room for titles and comments, when a table is refused before its data has been found."""
_NO_NUMBERS = "This table has no column of numbers. Put any unit in the heading, not in each cell."

Rows = dict[int, list[str]]
"""By their number in the file."""
Cells = dict[tuple[int, str, int], str]
"""By row, column name and column."""

_COMMENT = re.compile(r"#(\s|#|$)|```|:?---")
_TOTAL = re.compile(r"(grand )?totals?:?|sum|mean|average", re.IGNORECASE)
_PRINTED_ARRAY = re.compile(
    r"\s*(?:(?:np\.)?array\()?\[\s*(\[.*\])[\s,]*+\](?:,\s*dtype=\w+)?\)?\s*", re.DOTALL
)
_SPACES = re.compile(r"(?<=\d)[ \u00a0\u202f'’](?=\d{3}(?!\d))")
_NUMBER = {
    mark: re.compile(
        rf"[+-]?(?:(?:\d+|[1-9]\d{{0,2}}(?:\{group}\d{{3}})+)(?:\{mark}\d*)?|\{mark}\d+)"
        r"(?:[eE][+-]?\d+)?"
    )
    for mark, group in (".,", ",.")
}
"""What a number looks like, by its decimal mark."""


def read_numbers(data: bytes, max_rows: int = MAX_ROWS) -> tuple[list[str], NDArray[np.float64]]:
    """The names and values of the numeric columns. Columns of text are left out.

    Raises `ValueError`, with a message for the user, rather than guess at a value.
    """
    separator, found = separated(_without_brackets(text_of(data)))
    if sum(map(bool, found)) > max_rows + _OTHER_ROWS:
        raise ValueError(f"This table has over {max_rows:,} rows. Try a sample of them.")
    header, body = _header_and_body(_filled(found))
    columns = _numeric_columns(header, body)
    names = [_cell(header, column) or f"column {column + 1}" for column in columns]
    cells = {
        (number, name, column): _tidy(_cell(row, column))
        for number, row in body.items()
        for name, column in zip(names, columns, strict=True)
    }
    values = np.array(_parse(cells, separator)).reshape(len(body), len(columns))
    if not np.isfinite(values).all():
        raise ValueError("This table holds a number too large to compute with.")
    return names, values


def _without_brackets(text: str) -> str:
    """An array or a list of lists, as Python prints it, becomes a line for each row."""
    if not (printed := _PRINTED_ARRAY.fullmatch(text)):
        return text
    return text_of(
        re.sub(r"\][\s,]*", "\n", printed[1].replace("\n", " ")).replace("[", "").encode()
    )


def _filled(found: list[list[str]]) -> Rows:
    """Without blank rows and comments. Where no separator was found, spaces part the cells."""
    rows = {number: row for number, row in enumerate(found, 1) if row}
    rows = {number: row for number, row in rows.items() if not _is_comment(row)} or rows
    if all(not any(row[1:]) for row in rows.values()):
        rows = {number: row[0].split() for number, row in rows.items()}
    width = max(map(len, rows.values()), default=0)
    if width > MAX_COLUMNS or len(rows) * width > MAX_CELLS:
        raise ValueError(
            f"A table can have at most {MAX_CELLS:,} cells, in {MAX_COLUMNS:,} columns."
        )
    return rows


def _is_comment(row: list[str]) -> bool:
    """Or Markdown's fence, or its rule under the headings."""
    return bool(_COMMENT.match(row[0] or row[1]))


def _numeric_columns(header: list[str], body: Rows) -> list[int]:
    rows = body.values()
    columns = [
        column
        for column in range(max(map(len, rows)))
        if 2 * sum(_is_number(_cell(row, column)) for row in rows)
        > sum(bool(_cell(row, column)) for row in rows)
    ]
    # pandas and R number the rows, in a first column with no name.
    is_index = header[:1] in ([""], ["Unnamed: 0"]) and all(row[0].isdigit() for row in rows)
    if not (columns := columns[1:] if is_index else columns):
        raise ValueError(_NO_NUMBERS)
    return columns


def _header_and_body(rows: Rows) -> tuple[list[str], Rows]:
    """The data starts at the first row with as many numbers as most rows have."""
    if _is_numbered_by_pandas(list(rows.values())):
        return rows[min(rows)], dict(list(rows.items())[1:])
    counts = {number: sum(map(_is_number, row)) for number, row in rows.items()}
    usual = Counter(count for count in reversed(counts.values()) if count).most_common(1)
    if not usual:
        raise ValueError(_NO_NUMBERS)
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
    *earlier, last = body
    if earlier and _TOTAL.fullmatch(body[last][0]) and not _TOTAL.fullmatch(body[first][0]):
        del body[last]
    if len(header) == 1 and all(len(row) == 2 and row[1].isdigit() for row in body.values()):
        raise ValueError(
            f"Row {first} could be one number with a decimal comma, or two numbers. "
            "Use a decimal point, or give each column a name."
        )
    return (header if len(header) >= usual[0][0] else []), body


def _is_numbered_by_pandas(rows: list[list[str]]) -> bool:
    """Whether the first row is 0, 1, 2… above columns in which every number has a point."""
    if len(rows) < 2:
        return False
    start = int(rows[0][0] == "")
    counted = [str(column) for column in range(len(rows[0]) - start)]
    below = (cell for row in rows[1:] for cell in row[start:])
    return rows[0][start:] == counted and (bool(start) or all("." in cell for cell in below))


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


def _parse(cells: Cells, separator: str) -> list[float]:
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
        _refuse_doubtful(cells, separator)
    return [float(cell.replace(",", "")) for cell in cells.values()]


def _refuse_doubtful(cells: Cells, separator: str) -> None:
    """Of numbers that read with either mark, such as 4,000 and, where commas are decimal, 4.000."""
    bare = {column for (_, _, column), cell in cells.items() if "." not in cell}
    for (row, name, column), cell in cells.items():
        is_point_in_doubt = separator == ";" or (separator == "\t" and column in bare)
        if "," in cell or ("." in cell and is_point_in_doubt):
            raise ValueError(
                f"Row {row}, {name}: the mark in “{cell}” could mean decimals or thousands. Save "
                "the table with commas between cells, decimal points and no thousands separators."
            )
