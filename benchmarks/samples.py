"""The submissions that are measured, and what they cost with and without Centroid."""

import io
import random
import sys
import time
import uuid
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout, suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from types import ModuleType

from numpy.random import default_rng

from app import bundled
from app.settings import Settings
from benchmarks.table import timed
from grader import kinds
from grader.code import Built, grade
from grader.code.built import Trial
from grader.code.program import Program
from grader.folder import Folder, Kind
from grader.kinds import Answer, Runtime
from grader.report import Report
from grader.sandbox import Rng, Sandbox

CORE = ("sqdist", "lloyd", "kpp_seeds", "silhouette")
SOLUTIONS = Path(__file__).parents[1] / "tests/exercises/solutions"
WRONG_SHARE = 0.3
PAUSE = 0.05
"""Seconds between spaced submissions, in which the next process is forked."""


@dataclass(frozen=True)
class Sample:
    slug: str
    source: str

    @property
    def distinct(self) -> str:
        """The same program, with text and compiled code that no cache has seen."""
        return f'{self.source}\nAUTHOR = "{uuid.uuid4()}"\n'


def solutions(slug: str, kind: str) -> list[Sample]:
    files = sorted((SOLUTIONS / slug / kind).glob("*.py"))
    return [Sample(slug, file.read_text("utf-8")) for file in files]


def mixed(count: int, slugs: Sequence[str] = CORE) -> list[Sample]:
    """Equally many for each exercise, going round its right and its wrong solutions."""
    each, samples = count // len(slugs), []
    wrong = round(each * WRONG_SHARE)
    for slug in slugs:
        for kind, wanted in (("wrong", wrong), ("right", each - wrong)):
            samples += (solutions(slug, kind) * wanted)[:wanted]
    random.Random(0).shuffle(samples)
    return samples


class Grader:
    def __init__(self, runtime: Runtime) -> None:
        self.runtime = runtime
        self.bundled = cache(lambda slug: self.build(Folder.read(bundled.paths()[slug])))

    def build(self, folder: Folder) -> Built:
        return kinds.load(Kind.CODE, bundled.build(folder, Settings(), self.runtime))

    def grade(self, built: Built, source: str) -> Report:
        return grade(built, Answer(source), self.runtime)

    def in_process(self, built: Built, source: str) -> InProcess:
        with Program(built, source, self.runtime.sandbox) as program:
            results = program.run(built.cases)
            assert program.child.alive, "A sample that has to be stopped cannot run unconfined."
        return InProcess(built, source, [each.tally.total if each.tally else 0 for each in results])


@contextmanager
def grader() -> Iterator[Grader]:
    with Sandbox() as sandbox:
        yield Grader(bundled.runtime(Settings(), sandbox))


@dataclass(frozen=True)
class InProcess:
    """The limit: a sample's calls on the scored cases, unconfined, with nothing checked."""

    built: Built
    source: str
    draws: list[int]
    """How often Centroid draws from each case, besides its first call."""

    def seconds(self) -> float:
        module = sys.modules["submission"] = ModuleType("submission")
        exec(self.built.given, vars(module))
        cases = zip(self.built.cases, self.draws, strict=True)
        calls = [_inputs(case, draw) for case, draws in cases for draw in range(1 + draws)]

        def run() -> None:
            exec(self.source, vars(module))
            function = getattr(module, self.built.function)
            for arguments in calls:
                with suppress(Exception):
                    function(*[default_rng(a.seed) if type(a) is Rng else a for a in arguments])

        with redirect_stdout(io.StringIO()), warnings.catch_warnings(action="ignore"):
            return timed(run)


def _inputs(case: Trial, draw: int) -> list[object]:
    return [Rng((a.seed << 32) + draw) if type(a) is Rng else a for a in case.inputs]


def pause() -> None:
    time.sleep(PAUSE)
