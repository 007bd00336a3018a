"""The folder in which every exercise, question and lesson is written."""

import hashlib
import re
import tomllib
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Self

import msgspec

from grader.text import decode

MANIFEST = "exercise.toml"
STATEMENT = "statement.md"
SLUG = re.compile(r"[a-z0-9][a-z0-9_-]{0,63}")
MAX_FILES = 500
MAX_BYTES = 20 * 2**20
MAX_MANIFEST = 500_000


# Between double quotes, TOML takes the start of \beta, \frac, \rho or \theta for an escape.
_SWALLOWED = re.compile(r"[\0\b\f]|\r(?!\n)|\t(?:heta|imes|ext|au|ilde|op)\b|\nabla\b")
# Reading a.b.c… takes time and memory that grow with the square of its length.
_LONG_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){50}""")
_LITTER = {"__pycache__", "__MACOSX", "Icon\r", "Thumbs.db", "desktop.ini"}
_TOO_DEEP = f"{MANIFEST} is nested too deeply."
_BACKSLASH_ADVICE = "Put text that holds a backslash, such as LaTeX, between 'single quotes'."


class BrokenExercise(Exception):
    """A folder cannot be used. The message tells its author why."""


class Kind(StrEnum):
    CODE = "code"
    WRITTEN = "written"
    QUIZ = "quiz"
    LESSON = "lesson"


class Difficulty(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


class About(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The top of the manifest. The rest is one table, named after the kind."""

    kind: Kind
    title: Annotated[str, msgspec.Meta(min_length=1, max_length=200)]
    summary: Annotated[str, msgspec.Meta(max_length=500)] = ""
    topic: Annotated[str, msgspec.Meta(max_length=64)] = ""
    """The slug of the lesson that teaches it."""
    order: Annotated[int, msgspec.Meta(ge=0, le=10**6)] = 1000
    difficulty: Difficulty = Difficulty.MEDIUM


@dataclass(frozen=True)
class Folder:
    slug: str
    files: dict[str, bytes]
    """Contents by relative path, with forward slashes."""

    def __post_init__(self) -> None:
        if not SLUG.fullmatch(self.slug):
            raise BrokenExercise(
                f"“{self.slug}” cannot name an exercise: use up to 64 lower-case letters, "
                "digits, hyphens and underscores."
            )
        _check_size([len(data) for data in self.files.values()])
        for name in self.files:
            is_plain = name.isprintable() and "\\" not in name and all(name.split("/"))
            is_also_folder = any(other.startswith(f"{name}/") for other in self.files)
            if not (is_plain and is_content(name) and len(name) <= 200) or is_also_folder:
                raise BrokenExercise(f"“{name[:200]}” cannot name a file of an exercise.")

    @classmethod
    def read(cls, path: Path) -> Self:
        if not (path / MANIFEST).is_file():
            raise BrokenExercise(f"{path} is not an exercise folder: it has no {MANIFEST}.")
        files = {
            unicodedata.normalize("NFC", file.relative_to(path).as_posix()): file
            for file in files_below(path)
        }
        _check_size([file.stat().st_size for file in files.values()])
        slug = path.name if path.is_symlink() else path.resolve().name
        return cls(slug, {name: file.read_bytes() for name, file in files.items()})

    def text(self, name: str) -> str:
        if name not in self.files:
            raise BrokenExercise(f"{name} is missing.")
        try:
            return decode(self.files[name])
        except ValueError as error:
            raise BrokenExercise(f"{name}: {error}") from error

    @cached_property
    def manifest(self) -> dict[str, Any]:
        text = self.text(MANIFEST)
        if len(text) > MAX_MANIFEST:
            raise BrokenExercise(f"{MANIFEST} is longer than {MAX_MANIFEST:,} characters.")
        if _LONG_KEY.search(text):
            raise BrokenExercise(_TOO_DEEP)
        try:
            manifest = tomllib.loads(text)
            swallowed = next(filter(_SWALLOWED.search, _strings(manifest)), None)
        except RecursionError as error:
            raise BrokenExercise(_TOO_DEEP) from error
        except ValueError as error:
            raise BrokenExercise(f"{MANIFEST}: {error}. {_advice(text, error)}".strip()) from error
        if swallowed:
            raise BrokenExercise(
                f"{MANIFEST}: {swallowed[:60]!r} holds a control character. {_BACKSLASH_ADVICE}"
            )
        return manifest

    @cached_property
    def about(self) -> About:
        kind = self.manifest.get("kind")
        if kind not in list(Kind):
            names = ", ".join(f'"{each}"' for each in Kind)
            raise BrokenExercise(f"{MANIFEST}: `kind` must be one of {names}.")
        return _convert({key: value for key, value in self.manifest.items() if key != kind}, About)

    def settings[T](self, shape: type[T]) -> T:
        """The manifest's table for this kind, such as `[code]`."""
        return _convert(self.manifest.get(self.about.kind, {}), shape)

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(msgspec.msgpack.encode(self.files, order="sorted")).hexdigest()


def is_content(name: str) -> bool:
    """Whether a relative path is the author's work, not litter from an editor or a system."""
    return not any(part.startswith(".") or part in _LITTER for part in name.split("/"))


def files_below(folder: Path, above: tuple[Path, ...] = ()) -> Iterator[Path]:
    """Without litter. Unlike `rglob` it follows links to folders, unless they lead back up."""
    real = folder.resolve()
    if not any(place.is_relative_to(real) for place in above):
        for path in sorted(path for path in folder.glob("*") if is_content(path.name)):
            if path.is_dir():
                yield from files_below(path, (*above, real))
            elif path.is_file():
                yield path


def _check_size(sizes: list[int]) -> None:
    if len(sizes) > MAX_FILES or sum(sizes) > MAX_BYTES:
        raise BrokenExercise(
            f"An exercise can hold at most {MAX_FILES} files and {MAX_BYTES // 2**20} MB."
        )


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _strings(item)


def _advice(text: str, error: ValueError) -> str:
    """On the line that TOML could not read, since its own messages say little."""
    place = re.search(r"at line (\d+)", str(error))
    line = text.split("\n")[int(place[1]) - 1 if place else -1]
    for cue, advice in [
        (r"=\s*\[?[“”‘’]", "Type straight quotes, not curly ones."),
        (r"\\", _BACKSLASH_ADVICE),
        (r"=\s*(True|False|TRUE|FALSE)\b", "Write true and false in lower case."),
        (r"=\s*-?\d+,\d", "Write a number with a decimal point."),
        (r"\u00a0", "The line holds a non-breaking space: type it again."),
        (r"=\s*[^\W\d]", "Put text between quotes."),
    ]:
        if re.search(cue, line[:1000]):
            return advice
    return ""


def _convert[T](table: object, shape: type[T]) -> T:
    try:
        return msgspec.convert(table, shape)
    except msgspec.ValidationError as error:
        raise BrokenExercise(f"{MANIFEST}: {error}") from error
