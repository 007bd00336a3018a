"""Tries a rubric on the two answers whose marks are known: the model answer and the prompt."""

import re
from collections.abc import Iterable, Iterator

import msgspec

from grader.folder import Folder
from grader.kinds import Finding, Progress, Runtime
from grader.report import PointResult, Verdict
from grader.written.grading import mark
from grader.written.models import ModelUnavailable, prepare
from grader.written.rubric import Built
from grader.written.scoring import rubric_report


def validate(
    folder: Folder, built: Built, runtime: Runtime, progress: Progress
) -> Iterator[Finding]:
    yield Finding(True, "The rubric is well formed.")  # or `build` would have refused it
    try:
        prepare(runtime.models, progress)
    except ModelUnavailable as error:
        yield Finding(False, f"The rubric was not tried on any answer. {error}", advisory=True)
        return
    progress("Marking the model answer", 0)
    yield _model_answer(built, mark(built, built.model_answer, runtime.models))
    progress("Marking the prompt", 0.5)
    yield _prompt(built.prompt, mark(built, built.prompt, runtime.models))


def _model_answer(built: Built, points: list[PointResult]) -> Finding:
    verdict = rubric_report(built, points).verdict
    if verdict == Verdict.PASSED:
        return Finding(True, "The model answer earns full marks.")
    unearned = (p for p in points if not p.bonus and (p.uncertain or not p.earned))
    generous = [
        msgspec.structs.replace(point, earned=point.earned or point.uncertain, uncertain=False)
        for point in points
    ]
    return Finding(
        False,
        f"The model answer does not clearly earn {_names(unearned)}. Say it more plainly there, "
        "or add the answer's own words to the point's `right` phrasings.",
        advisory=rubric_report(built, generous).verdict == Verdict.PASSED,
    )


def _prompt(prompt: str, points: list[PointResult]) -> Finding:
    # The marker distrusts the prompt's words, so it is never sure of a point that is quoted there.
    quoted = [point for point in points if _words(point.text) in _words(prompt)]
    earned = [point for point in points if point.earned or point in quoted]
    if not earned:
        return Finding(True, "Restating the prompt earns nothing.")
    return Finding(
        False,
        f"Restating the prompt earns {_names(earned)}. Reword one so that the prompt does not "
        "give the point away.",
        advisory=not quoted and all(point.uncertain for point in earned),
    )


def _words(text: str) -> str:
    """With a space on each side of every word, so that “mean” is not found in “k-means”."""
    return " ".join(["", *re.findall(r"\w+(?:-\w+)*", text.casefold()), ""])


def _names(points: Iterable[PointResult]) -> str:
    return ", ".join(f"“{point.id}”" for point in points)
