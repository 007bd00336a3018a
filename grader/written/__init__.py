"""Written answers, marked point by point against a rubric."""

from collections.abc import Iterator

from grader.folder import Folder
from grader.kinds import Answer, Finding, Progress, Runtime
from grader.report import PointResult, Report, Verdict
from grader.written.models import ModelUnavailable, is_ready, prepare
from grader.written.rubric import Built, Point, build
from grader.written.scoring import rubric_report

__all__ = ["MAX_CHARACTERS", "Built", "ModelUnavailable", "Point", "is_ready", "prepare", "build", "grade", "rubric_report", "validate"]

MAX_CHARACTERS = 5000


def grade(built: Built, answer: Answer, runtime: Runtime) -> Report:
    if not answer.text.strip() or len(answer.text) > MAX_CHARACTERS:
        message = f"Write an answer of up to {MAX_CHARACTERS:,} characters."
        return Report(verdict=Verdict.ERROR, score=0, message=message, spends_attempt=False)
    points = [
        PointResult(id=point.id, text=point.text, earned=False, uncertain=True, bonus=point.bonus)
        for point in built.points
    ]
    return rubric_report(built, points)


def validate(
    folder: Folder, built: Built, runtime: Runtime, progress: Progress
) -> Iterator[Finding]:
    yield Finding(len(built.model_answer) <= MAX_CHARACTERS, "The model answer fits the limit.")
