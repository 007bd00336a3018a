"""Differences between two texts, for the `diff` macro."""

import difflib
from itertools import islice

MAX_LINES = 1000
"""Of each text. Matching takes cubic time at worst."""


def changed_lines(before: str, after: str) -> list[str]:
    """A unified diff without its file header: each line starts with @, +, - or a space."""
    old, new = before.splitlines(), after.splitlines()
    lines = difflib.unified_diff(old[:MAX_LINES], new[:MAX_LINES], lineterm="")
    rest = f"@@ There are further changes, past line {MAX_LINES:,}. @@"
    return [*islice(lines, 2, None), *([rest] if old[MAX_LINES:] != new[MAX_LINES:] else [])]
