"""Tables for people to open in a spreadsheet, where users' text must stay text."""

import csv
import io
import re
from collections.abc import Iterable

from flask import Response

from app.downloads import download


def as_text(cell: str) -> str:
    """Keeps a spreadsheet from running a formula, even one that splits at another separator."""
    return re.sub(r"(^|[;\t\r\n])(?= *[=+\-@])", r"\1'", cell)


def csv_download(name: str, rows: Iterable[Iterable[str | None]]) -> Response:
    """With the byte-order mark without which Excel misreads names."""
    text = io.StringIO()
    csv.writer(text).writerows([as_text(cell or "") for cell in row] for row in rows)
    return download(name, text.getvalue().encode("utf-8-sig"), "text/csv")
