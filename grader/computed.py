"""Computed numbers, tables and pictures, and their places in an author's Markdown.

A placeholder holds a name and perhaps a number format, never an expression. The values come from
the author's `values.py`, which runs only in the sandbox, or from a module of the host's own
library, which is not the author's code and so runs here, even where there is no sandbox.
"""

import importlib
import re
import threading
from collections import Counter
from dataclasses import dataclass
from functools import cache
from operator import methodcaller

import msgspec

from grader.folder import MANIFEST, BrokenExercise, Folder
from grader.kinds import Runtime
from grader.pictures import Bars, HeatMap, Lines, Picture, Scatter
from grader.sandbox import PACKAGES, Ending, Limits, Outcome, Rng

SOURCE = "values.py"
MAX_TEXT = 100_000
MAX_FILLED = 8 * 2**20

Cell = bool | int | float | str
Value = Cell | list[Cell | list[Cell]] | Picture
Passage = tuple[str | Picture, ...]
"""Markdown, with pictures between its parts."""

_PLACEHOLDER = re.compile(r"\{\{ *([A-Za-z_]\w*)(?: *: *([^{}\s]+))? *\}\}")
# After anything but a space, two braces are more likely LaTeX's own.
_ATTEMPT = re.compile(r"(?:\{\{ +|(?<!\S)\{\{)([A-Za-z_]\w*+)[^{}\n]*+\}\}")
_OWN_LINE = re.compile(r"^\{\{ *([A-Za-z_]\w*) *\}\} *$", re.MULTILINE)
_FORMAT = re.compile(r",?(\.\d)?[defg%]?")
_CONSTANT = re.compile(r"true|false|-?[\d.]+(?:e[+-]?\d+)?")
_library_lock = threading.Lock()
"""So that folders being built side by side compute a module's values once."""


@dataclass(frozen=True)
class Values:
    named: dict[str, Value]

    def fill(self, text: str) -> str:
        for place in _ATTEMPT.finditer(text):
            if place[1] in self.named and not _PLACEHOLDER.fullmatch(place[0]):
                raise BrokenExercise(
                    f"“{place[0]}” is an expression. Compute it in {SOURCE} and use its name."
                )
        return _PLACEHOLDER.sub(lambda place: self._text(place[1], place[2] or ""), text)

    def passage(self, text: str) -> Passage:
        parts: list[str | Picture] = []
        start = 0
        for line in _OWN_LINE.finditer(text):
            if isinstance(picture := self._get(line[1]), Picture):
                parts += [self.fill(text[start : line.start()]).strip("\n"), picture]
                start = line.end()
        parts.append(self.fill(text[start:]).strip("\n"))
        return tuple(part for part in parts if part != "")

    def number(self, given: float | str) -> float:
        """The number itself, or the one that it names."""
        value = self._get(given) if isinstance(given, str) else given
        if isinstance(value, bool) or not isinstance(value, int | float) or not abs(value) < 1e300:
            raise BrokenExercise(f"“{given}” must be a finite number.")
        return float(value)

    def flag(self, given: bool | str) -> bool:
        """The flag itself, or the one that it names."""
        value = self._get(given) if isinstance(given, str) else given
        if not isinstance(value, bool):
            raise BrokenExercise(f"“{given}” must be true or false.")
        return value

    def _get(self, name: str) -> Value:
        if name not in self.named:
            if _CONSTANT.fullmatch(name):
                raise BrokenExercise(f"“{name}” names no value. Write it without quotes.")
            known = ", ".join(sorted(self.named)) or f"none, as there is no {SOURCE}"
            raise BrokenExercise(f"No value is named “{name}”. The computed values are: {known}.")
        return self.named[name]

    def _text(self, name: str, form: str) -> str:
        value = self._get(name)
        if isinstance(value, Picture):
            raise BrokenExercise(
                f"“{name}” is a picture: put it on a line of its own, in a Markdown file."
            )
        try:
            return _markdown(value, form)
        except (ValueError, OverflowError) as error:
            raise BrokenExercise(
                f"“{name}” cannot be shown with the format “{form}”. "
                "Use one such as `.2f`, `,.0f`, `.0%` or `.3g`."
            ) from error


def read(folder: Folder, name: str) -> str:
    """One of the folder's Markdown files."""
    text = folder.text(name)
    if not text.strip():
        raise BrokenExercise(f"{name} is empty.")
    if len(text) > MAX_TEXT:
        raise BrokenExercise(f"{name} is longer than {MAX_TEXT:,} characters.")
    return text


def draw(folder: Folder, runtime: Runtime, library: str, count: int) -> list[Values]:
    """`count` draws of the folder's own values, over the library's. One, if it has none."""
    if library and library not in runtime.library:
        raise BrokenExercise(f"{MANIFEST}: the library has no module “{library}”.")
    with _library_lock:
        shared = _from_library(library) if library else {}
    own = _from_sandbox(folder.text(SOURCE), runtime, count) if SOURCE in folder.files else [{}]
    draws = [Values(shared | named) for named in own]
    _check_size(folder, draws)
    return draws


@cache
def _from_library(name: str) -> dict[str, Value]:
    module = importlib.import_module(name)
    if not hasattr(module, "values"):
        raise BrokenExercise(f"{MANIFEST}: “{name}” has no `values` function.")
    return _checked(module.values(), name)


def _from_sandbox(
    source: str, runtime: Runtime, count: int, packages: frozenset[str] = frozenset()
) -> list[dict[str, Value]]:
    """Starts with NumPy alone, as the other packages are slow to load, and adds them on demand."""
    draws: list[object] = []
    with runtime.sandbox.start(packages, Limits(result_bytes=MAX_FILLED // count)) as child:
        outcome = child.load(source, modules=runtime.library)
        while outcome.ok and len(draws) < count:
            outcome = child.call("values", Rng(len(draws)))
            draws.append(outcome.value)
    if outcome.ok:
        return [_checked(named, SOURCE) for named in draws]
    missing = outcome.error.missing_module.partition(".")[0] if outcome.error else ""
    if missing in PACKAGES and missing not in packages:
        return _from_sandbox(source, runtime, count, packages | {missing})
    raise BrokenExercise(_failure(outcome))


def _failure(outcome: Outcome) -> str:
    place = f"{SOURCE}, line {outcome.line}" if outcome.line else SOURCE
    if outcome.error:
        return f"{place}: {outcome.error.type}: {outcome.error.message}"
    reasons = {
        Ending.MISSING: "define a function `values(rng)`",
        Ending.TIMEOUT: "it ran out of time",
        Ending.MEMORY: "it ran out of memory",
        Ending.UNSUPPORTED: f"a `{outcome.detail}` is no number, text, list or picture",
    }
    return f"{place}: {reasons.get(outcome.ending, 'it crashed, or printed or returned too much')}."


def _checked(named: object, origin: str) -> dict[str, Value]:
    if not isinstance(named, dict) or not all(isinstance(name, str) for name in named):
        raise BrokenExercise(f"{origin}: `values` must return a dict, with names as its keys.")
    return {name: _value(f"{origin}: “{name}”", value) for name, value in named.items()}


def _value(origin: str, given: object) -> Value:
    try:
        # JSON turns what is not finite into null, which only a heat map accepts.
        data = msgspec.json.encode(given, enc_hook=methodcaller("tolist"))
        value: Value = msgspec.json.decode(data, type=Value)
    except (msgspec.MsgspecError, AttributeError, TypeError) as error:
        raise BrokenExercise(
            f"{origin} is no finite number, text, list or picture: {error}"
        ) from error
    if isinstance(value, Picture) and not (value.alt.strip() and _fits_together(value)):
        raise BrokenExercise(f"{origin} needs an `alt`, some data, and lists whose lengths agree.")
    return value


def _fits_together(picture: Picture) -> bool:
    match picture:
        case Scatter(points=points, groups=groups, marked=marked):
            count = len(points)
            return count > 0 and len(groups) in {0, count} and all(0 <= i < count for i in marked)
        case HeatMap(rows=rows):
            return len({len(row) for row in rows}) == 1 and bool(rows[0])
        case Bars() | Lines():
            count = len(picture.x if isinstance(picture, Lines) else picture.categories)
            return count > 0 and {len(one.values) for one in picture.series} == {count}


def _check_size(folder: Folder, draws: list[Values]) -> None:
    """Refuses before filling, as a few placeholders can stand for a great deal."""
    text = "".join(folder.text(name) for name in folder.files if name.endswith((".md", ".toml")))
    uses = Counter(name for name, _ in _PLACEHOLDER.findall(text))
    filled = (
        count * len(msgspec.msgpack.encode(values.named.get(name)))
        for values in draws
        for name, count in uses.items()
    )
    if len(text) * len(draws) + sum(filled) > MAX_FILLED:
        raise BrokenExercise(
            f"With its values filled in, this is over {MAX_FILLED // 2**20} MB. "
            "Use smaller pictures or fewer variants."
        )


def _markdown(value: Cell | list[Cell | list[Cell]], form: str) -> str:
    if not isinstance(value, list):
        return _cell(value, form)
    cells = [
        [_cell(cell, form) for cell in (row if isinstance(row, list) else [row])] for row in value
    ]
    if not any(isinstance(row, list) for row in value):
        items = [cell for [cell] in cells]
        return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))
    head, *body = ([cell.replace("|", r"\|") for cell in row] for row in cells)
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *body))


def _cell(value: Cell, form: str) -> str:
    if not _FORMAT.fullmatch(form):
        raise ValueError(form)
    if isinstance(value, str | bool):
        return str(value)
    if isinstance(value, int):
        return format(value, form)
    # Twelve digits hide the noise in 0.1 + 0.2, and the point in 4.0. `z` hides the sign of -0.
    return format(value, f"z{form}.12g" if form in {"", ","} else f"z{form}")
