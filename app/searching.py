"""Finding people by what somebody types of them."""

from collections.abc import Sequence

import sqlalchemy as sa
from sqlalchemy.orm import QueryableAttribute

from app.accounts.users import fold

MAX_WORDS = 8


def conditions(
    search: str, columns: Sequence[QueryableAttribute[str | None]]
) -> list[sa.ColumnElement[bool]]:
    """One for each word: that some column contains it."""
    return [
        sa.or_(*(c.icontains(text, autoescape=True) for c in columns for text in _spellings(word)))
        for word in search.replace(",", " ").split()[:MAX_WORDS]
    ]


def _spellings(word: str) -> set[str]:
    """SQLite ignores the case of ASCII letters only, so the usual spellings are tried too."""
    return {word, word.lower(), fold(word), word.title()}
