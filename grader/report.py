"""What grading says of an answer. A report holds nothing of a hidden case but its verdict."""

import math
from enum import StrEnum

from msgspec import Struct

from grader.pictures import Picture


class Verdict(StrEnum):
    PASSED = "passed"
    WRONG = "wrong"
    ERROR = "error"
    TIMEOUT = "timeout"
    MEMORY = "memory"
    OUTPUT_LIMIT = "output_limit"
    PENDING = "pending"
    """A written answer that awaits a person."""
    FAULT = "fault"
    """Our failure, never the learner's: it costs no attempt and no marks."""
    SKIPPED = "skipped"
    """Of a case only: it was not run."""


class _Stored(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Reports are stored as JSON for good, so a new field needs a default."""


class CaseResult(_Stored, frozen=True):
    name: str
    hidden: bool
    verdict: Verdict
    message: str = ""
    inputs: tuple[tuple[str, str], ...] = ()
    """Each argument's name, and its value as text."""
    expected: str = ""
    returned: str = ""
    printed: str = ""
    traceback: str = ""
    line: int | None = None
    pictures: tuple[Picture, ...] = ()


class PointResult(_Stored, frozen=True):
    """One point of a written answer's rubric."""

    id: str
    text: str
    earned: bool
    """The marker's best judgement, even where it is uncertain."""
    uncertain: bool = False
    contradicted: bool = False
    bonus: bool = False
    sentence: str = ""
    """The learner's words that earn or contradict the point."""


class Timing(_Stored, frozen=True):
    """CPU seconds on the visible cases."""

    learner: float
    reference: float


class Report(_Stored, frozen=True):
    verdict: Verdict
    score: float
    """From 0 to 1."""
    message: str
    """Plain text, in which `backticks` mark code."""
    spends_attempt: bool = True
    """False when the answer could not be read or loaded, so nothing about it was tested."""
    mistake: str | None = None
    """The id of a known or generic mistake."""
    diagnosis: str = ""
    """What that mistake is, in words."""
    line: int | None = None
    traceback: str = ""
    printed: str = ""
    """What the file printed while loading."""
    cases: tuple[CaseResult, ...] = ()
    counterexample: CaseResult | None = None
    timing: Timing | None = None
    behaviour: str = ""
    """Equal for answers that go wrong in the same way. For staff only."""
    points: tuple[PointResult, ...] = ()


def percent(score: float) -> str:
    """Rounded down, so that only full marks read 100%."""
    return f"{math.floor(score * 100 + 1e-9)}%"
