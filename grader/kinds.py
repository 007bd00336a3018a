"""The three things done with every kind of exercise: build it, validate it, grade an answer.

Each kind is a package, such as `grader.code`, that provides `Built`, `build`, `validate` and,
unless it is a lesson, `grade`, with the signatures below. They are imported on demand, so that
grading code never pays for loading the text models' libraries.
"""

import importlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

import msgspec

from grader.folder import Folder, Kind
from grader.report import Report

if TYPE_CHECKING:
    from grader.sandbox import Sandbox

Progress = Callable[[str, float], None]
"""Told what is being done, and the share of the work that is finished."""


@dataclass(frozen=True)
class Runtime:
    """What the host lends to the grader."""

    sandbox: Sandbox
    library: Mapping[str, str]
    """Sources by module name, which authors' code may import. Learners' code may not."""
    models: Path
    """The folder of the text-marking models."""


@dataclass(frozen=True)
class Answer:
    text: str
    variant: int = 0
    """Which draw of a parameterised question was asked."""
    counterexample: bool = True
    """Whether feedback may show a failing input from outside the cases."""


class Finding(msgspec.Struct, frozen=True):
    """One line of a validation report."""

    ok: bool
    message: str
    advisory: bool = False
    """An advisory finding, such as a surviving mutant, does not stop publishing."""

    @property
    def blocks(self) -> bool:
        return not self.ok and not self.advisory


def package(kind: Kind) -> ModuleType:
    return importlib.import_module(f"grader.{kind}")


def build(folder: Folder, runtime: Runtime) -> bytes:
    """Compute all that grading needs, ready to store. Raises `BrokenExercise`."""
    return msgspec.msgpack.encode(package(folder.about.kind).build(folder, runtime))


def load(kind: Kind, stored: bytes) -> Any:
    """The kind's own `Built`, from what `build` returned."""
    return msgspec.msgpack.decode(stored, type=package(kind).Built)


def validate(folder: Folder, built: Any, runtime: Runtime, progress: Progress) -> list[Finding]:
    return list(package(folder.about.kind).validate(folder, built, runtime, progress))


def grade(kind: Kind, built: Any, answer: Answer, runtime: Runtime) -> Report:
    """Raises if the fault is ours, and never because of the answer."""
    report: Report = package(kind).grade(built, answer, runtime)
    return report
