"""From decided points to a verdict, whether the marker, the learner or staff decided them."""

from collections.abc import Collection, Sequence

from grader.report import PointResult, Report, Verdict
from grader.written.rubric import Built

BONUS_MARKS = 0.5


def rubric_report(built: Built, points: Sequence[PointResult]) -> Report:
    """The score counts only certain points. It is pending while the others could raise it."""
    earned = {point.id for point in points if point.earned and not point.uncertain}
    uncertain = {point.id for point in points if point.uncertain}
    marks, full = _marks(built, earned), _full_marks(built)
    message = f"{marks:g} of {_count(full, 'mark')}"
    if _marks(built, earned | uncertain) > marks:
        verdict = Verdict.PENDING
        message += f" so far, with {_count(len(uncertain), 'point')} for a person to decide."
    else:
        verdict = Verdict.PASSED if marks == full else Verdict.WRONG
        message += "."
    if contradicted := sum(point.contradicted and not point.uncertain for point in points):
        message += f" The answer contradicts {_count(contradicted, 'point')}."
    return Report(verdict=verdict, score=marks / full, message=message, points=tuple(points))


def _full_marks(built: Built) -> int:
    alone = sum(not point.bonus and not point.group for point in built.points)
    return alone + sum(built.any.values())


def _marks(built: Built, earned: Collection[str]) -> float:
    points = [point for point in built.points if point.id in earned]
    alone = sum(BONUS_MARKS if point.bonus else 1 for point in points if not point.group)
    grouped = sum(
        min(needed, sum(point.group == group for point in points))
        for group, needed in built.any.items()
    )
    return min(alone + grouped, _full_marks(built))


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
