"""Differences between two texts, for the `diff` macro."""

import difflib
from itertools import islice

MAX_LINES = 3000
"""Of each text. Matching takes quadratic time at worst."""


def changed_lines(before: str, after: str) -> list[str]:
    """A unified diff without its file header: each line starts with @, +, - or a space."""
    old, new = (text.splitlines()[:MAX_LINES] for text in (before, after))
    return list(islice(difflib.unified_diff(old, new, lineterm=""), 2, None))
