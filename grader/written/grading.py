"""Marks one answer."""

from pathlib import Path

import msgspec

from grader.kinds import Answer, Runtime
from grader.report import PointResult, Report, Verdict
from grader.written import passages, wording
from grader.written.models import ModelUnavailable, prepare
from grader.written.rubric import MAX_CHARACTERS, Built
from grader.written.scoring import rubric_report

NO_MODEL = "The marking model is not available, so this answer was not marked automatically."
KEYWORDS = "A list of keywords earns nothing: say what you mean by each."


def grade(built: Built, answer: Answer, runtime: Runtime) -> Report:
    text = answer.text.strip()
    if len(text) > MAX_CHARACTERS:
        return _refused(
            f"An answer can have {MAX_CHARACTERS:,} characters. This has {len(text):,}."
        )
    sentences = passages.sentences(text)
    if not sentences:
        return _refused("There is no answer to mark. Write a few sentences.")
    try:
        prepare(runtime.models, lambda step, share: None)
    except ModelUnavailable:
        return _noted(rubric_report(built, _undecided(built)), NO_MODEL)
    report = rubric_report(built, mark(built, text, runtime.models))
    if report.verdict != Verdict.PASSED and wording.statements(sentences) != sentences:
        return _noted(report, KEYWORDS)
    return report


def mark(built: Built, answer: str, models: Path) -> list[PointResult]:
    """The models must be prepared."""
    # The libraries behind these are slow to load, and most processes never mark.
    from grader.written.decision import decide, shipped_weights
    from grader.written.evidence import reader

    found = reader(models).read(built, answer)
    return [decide(point, found.get(point.id), shipped_weights()) for point in built.points]


def _undecided(built: Built) -> list[PointResult]:
    return [
        PointResult(id=point.id, text=point.text, earned=False, uncertain=True, bonus=point.bonus)
        for point in built.points
    ]


def _refused(message: str) -> Report:
    return Report(verdict=Verdict.ERROR, score=0.0, message=message, spends_attempt=False)


def _noted(report: Report, note: str) -> Report:
    return msgspec.structs.replace(report, message=f"{report.message} {note}")
