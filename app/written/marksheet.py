"""A marked answer, laid out for reading: the rubric's points, and the words behind each."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise

from grader.report import PointResult, Report, Verdict
from grader.written import Built, Point


class Standing(StrEnum):
    EARNED = "earned"
    MISSING = "missing"
    CONTRADICTED = "contradicted"
    UNCERTAIN = "uncertain"
    SPARE = "spare"
    """Not earned, at no cost: a bonus, or one of a group that has enough."""


@dataclass(frozen=True)
class Line:
    number: int
    point: PointResult
    standing: Standing


@dataclass(frozen=True)
class Section:
    title: str
    lines: list[Line]


@dataclass(frozen=True)
class Stretch:
    """A piece of the answer. Laid end to end, the stretches are all of it."""

    text: str
    standing: Standing | None
    cited_by: list[Line]
    """The lines whose evidence ends here."""


@dataclass(frozen=True)
class Marksheet:
    sections: list[Section]
    stretches: list[Stretch]


def marksheet(rubric: Built, report: Report, answer: str) -> Marksheet:
    results = {point.id: point for point in report.points}
    sections, lines = list[Section](), list[Line]()
    for title, members, needed in _parts(rubric):
        points = [results[member.id] for member in members]
        earned = sum(point.earned and not point.uncertain for point in points)
        spare = report.verdict == Verdict.PASSED or earned >= needed
        added = [Line(n, p, _standing(p, spare)) for n, p in enumerate(points, len(lines) + 1)]
        lines += added
        sections += [Section(title, added)] if added else []
    return Marksheet(sections, _stretches(answer, lines))


def _parts(rubric: Built) -> Iterator[tuple[str, list[Point], int]]:
    """Each section's title and points, and how many of them full marks need."""
    essential = [point for point in rubric.points if not point.group and not point.bonus]
    yield "Essential", essential, len(essential)
    for group, needed in rubric.any.items():
        yield f"Any {needed} of these", [p for p in rubric.points if p.group == group], needed
    yield "Bonus", [point for point in rubric.points if point.bonus], 0


def _standing(point: PointResult, spare: bool) -> Standing:
    if point.uncertain:
        return Standing.UNCERTAIN
    if point.contradicted:
        return Standing.CONTRADICTED
    if point.earned:
        return Standing.EARNED
    return Standing.SPARE if spare else Standing.MISSING


_STRONGEST_FIRST = (Standing.CONTRADICTED, Standing.EARNED, Standing.UNCERTAIN)


def _stretches(answer: str, lines: Sequence[Line]) -> list[Stretch]:
    spans = {
        line: range(*found.span())
        for line in lines
        if line.standing in _STRONGEST_FIRST and (words := line.point.sentence.split())
        if (found := re.search(r"\s+".join(map(re.escape, words)), answer))
    }
    cuts = {0, len(answer), *(cut for span in spans.values() for cut in (span.start, span.stop))}
    stretches = []
    for start, stop in pairwise(sorted(cuts)):
        standings = {line.standing for line, span in spans.items() if start in span}
        strongest = next((each for each in _STRONGEST_FIRST if each in standings), None)
        cited_by = [line for line, span in spans.items() if span.stop == stop]
        stretches.append(Stretch(answer[start:stop], strongest, cited_by))
    return stretches
