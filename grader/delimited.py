"""The rows of a text file, whichever of the usual separators stands between its cells."""

import csv
import io
import re
from collections import Counter

from grader.text import decode

MAX_BYTES = 20 * 2**20
MAX_ROWS = 200_000
MAX_CELLS = 2_000_000
SEPARATORS = "\t;|,"
"""In order of preference. The comma is last because it also occurs inside numbers and names."""
_SAMPLE_ROWS = 200
_SAMPLE_SIZE = 100_000


def read_rows(data: bytes) -> list[list[str]]:
    """The trimmed cells of each row. A blank row is `[]`, so rows keep their numbers.

    Raises `ValueError`, with a message for the user, if the bytes are not a table.
    """
    return separated(text_of(data))[1]


def text_of(data: bytes) -> str:
    if len(data) > MAX_BYTES:
        raise ValueError(f"A table can be at most {MAX_BYTES // 2**20} MB.")
    if data.startswith(b"PK\x03\x04"):
        raise ValueError("This is a workbook or a zip. Save the table as CSV.")
    text = decode(data)
    if text.rstrip().count("\n") > MAX_ROWS:
        raise ValueError(f"A table can have at most {MAX_ROWS:,} rows.")
    return text.rstrip("\n") + "\n"


def separated(text: str) -> tuple[str, list[list[str]]]:
    """The separator, and the rows that it gives."""
    # Excel reads, and some programs write, a first line that names the separator.
    if named := re.match(r'"?sep=(.)"?(?=\n)', text, re.IGNORECASE):
        separator, text = named[1], text[named.end() :]
    else:
        sample = "\n".join(text.lstrip()[:_SAMPLE_SIZE].split("\n")[:_SAMPLE_ROWS])
        separator = max(SEPARATORS, key=lambda mark: _regularity(_split(sample, mark)))
    *rows, last = _split(f"{text}\n", separator)
    if last:  # the blank row that was added has been swallowed
        raise ValueError(f"Row {len(rows) + 1} opens a quotation mark that is never closed.")
    return separator, rows


def _split(text: str, separator: str) -> list[list[str]]:
    if text.count(separator) > MAX_CELLS:
        raise ValueError(f"A table can have at most {MAX_CELLS:,} cells.")
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        rows = [[cell.strip() for cell in row] for row in reader]
    except csv.Error as error:
        raise ValueError(f"This cannot be read as a table: {error}.") from error
    return [row if any(row) else [] for row in rows]


def _regularity(rows: list[list[str]]) -> int:
    """How many rows share the commonest width above one."""
    return max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)
