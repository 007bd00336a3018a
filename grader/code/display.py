"""Values as short text that reads like Python."""

from typing import Any

import numpy as np

from grader.sandbox import Rng

MAX_CHARACTERS = 2000
_ROWS = 14
_ITEMS = 24


def show(value: object, digits: int = 8) -> str:
    text = _show(value, digits, depth=0)
    return text if len(text) <= MAX_CHARACTERS else text[:MAX_CHARACTERS] + " …"


def _show(value: Any, digits: int, depth: int) -> str:
    if isinstance(value, float):
        text = f"{value:.{digits}g}"
        return f"{text}.0" if text.lstrip("-").isdigit() else text
    if depth > 3 and isinstance(value, np.ndarray | list | tuple | dict | set):
        return "…"
    if isinstance(value, np.ndarray):
        items = value.tolist() if 0 < value.size <= _ROWS * _ITEMS else value
        text = _sequence(items, "[]", digits, depth) if value.ndim else show(value.item(), digits)
        return f"{text}  # shape {value.shape}" if "…" in text and not depth else text
    if isinstance(value, list | tuple):
        return _sequence(value, "[]" if isinstance(value, list) else "()", digits, depth)
    if isinstance(value, Rng):
        return f"np.random.default_rng({value.seed})"
    return repr(value.item() if isinstance(value, np.generic) else value)[: MAX_CHARACTERS + 1]


def _sequence(items: Any, brackets: str, digits: int, depth: int) -> str:
    nested = len(items) and isinstance(items[0], np.ndarray | list)
    most = (_ROWS if nested else _ITEMS) >> max(0, depth - 1)
    cut = len(items) > most
    ends = [*items[: most // 3], *items[len(items) - most // 6 :]] if cut else items
    texts = [_show(item, digits, depth + 1) for item in ends]
    if cut:
        texts.insert(most // 3, "…")
    separator = ",\n" + " " * (depth + 1) if nested else ", "
    comma = "," * (brackets == "()" and len(items) == 1)
    return brackets[0] + separator.join(texts) + comma + brackets[1]
