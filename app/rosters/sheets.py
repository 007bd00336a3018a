"""A file's cells as text, whether it is delimited or an Excel workbook."""

import io
import re
import warnings
import zipfile
from typing import Any

from app import zips
from grader import delimited

MAX_ROWS = 50_000
MAX_COLUMNS = 100
"""Of a workbook. Those further right hold grades."""
MAX_UNPACKED_BYTES = 50 * 2**20

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_SAVE_AGAIN = "Save it as CSV, or as an .xlsx workbook without a password."

Sheet = list[list[str]]


def read_sheets(data: bytes) -> list[Sheet]:
    """Goes by content, since Blackboard calls its text files `.xls`. Raises `ValueError`."""
    if len(data) > delimited.MAX_BYTES:
        raise ValueError(f"A roster can be at most {delimited.MAX_BYTES // 2**20} MB.")
    if data.startswith(_OLD_EXCEL):
        raise ValueError(f"This is an old or protected Excel file. {_SAVE_AGAIN}")
    sheets = _workbook(data) if data.startswith(_ZIP) else [delimited.read_rows(data)]
    if any(any(sheet[MAX_ROWS:]) for sheet in sheets):
        raise ValueError(f"A roster can have at most {MAX_ROWS:,} rows.")
    return sheets


def _workbook(data: bytes) -> list[Sheet]:
    # Slow to import. Faster readers ignore number formats, and can exhaust memory on one far cell.
    import openpyxl

    try:
        if plain := _uncompressed(data):
            with warnings.catch_warnings(action="ignore"):
                book = openpyxl.load_workbook(plain, read_only=True, data_only=True)
                return [_rows(each) for each in book.worksheets if each.sheet_state == "visible"]
    except Exception as error:  # a damaged workbook can raise nearly anything
        raise ValueError(f"This cannot be read as a workbook. {_SAVE_AGAIN}") from error
    raise ValueError("This workbook is too large. Save the roster's sheet as CSV.")


def _uncompressed(data: bytes) -> io.BytesIO | None:
    """`None` if it would be too large. openpyxl itself would unpack without any limit."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            return None
        with zipfile.ZipFile(plain := io.BytesIO(), "w") as copy:
            for member in archive.infolist():
                copy.writestr(member.filename, zips.unpacked(archive, member))
    return plain


def _rows(sheet: Any) -> Sheet:
    cells = sheet.iter_rows(min_row=1, max_row=MAX_ROWS + 1, min_col=1, max_col=MAX_COLUMNS)
    rows = (["" if cell.value is None else _text(cell) for cell in row] for row in cells)
    return [row if any(row) else [] for row in rows]


def _text(cell: Any) -> str:
    """As Excel shows it, where a format such as `00000000` puts leading zeros back."""
    if isinstance(cell.value, int | float) and cell.value % 1 == 0:
        padded = re.fullmatch(r"0{1,30}", cell.number_format or "")
        return str(int(cell.value)).zfill(len(padded[0]) if padded else 0)
    return str(cell.value).strip()
