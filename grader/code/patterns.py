"""Diagnoses that suit any exercise, read from the pattern of a submission's failures."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from grader.checks.arrays import Floats, as_numbers
from grader.checks.conditions import LEAST_EXAMPLES, Sizes, separating, shape_formula
from grader.checks.distribution import FALSE_REJECTION, evidence_against
from grader.checks.parts import Part, compare, compare_part, split
from grader.checks.relations import relation
from grader.code.built import Built
from grader.code.program import Flaw, Result
from grader.code.sampling import Tally, key, merged
from grader.sandbox import decode


class Diagnosis(NamedTuple):
    id: str
    text: str


def no_return(failed: Sequence[Result]) -> Diagnosis | None:
    if all(result.outcome.ok and result.outcome.value is None for result in failed) and any(
        result.trial.value is not None for result in failed
    ):
        return Diagnosis(
            "no_return",
            "Either a `return` is missing (printing a result does not return it), or what you "
            "return starts as `None` and is never set.",
        )
    return None


def ignores_generator(results: Sequence[Result]) -> Diagnosis | None:
    tallies = [result.tally for result in results if result.tally]
    if tallies and all(len(tally.counts) == 1 for tally in tallies):
        return Diagnosis(
            "generator_ignored",
            "You return the same result whatever generator you are given. Draw from that "
            "generator, and do not seed one of your own.",
        )
    return None


def wrong_tuple(built: Built, failed: Sequence[Result]) -> Diagnosis | None:
    parts = built.settings.returns
    if len(parts) == 1 or not all(result.flaw is Flaw.VALUE for result in failed):
        return None
    wanted = f"`({', '.join(part.name for part in parts)})`"
    pairs = [(split(r.outcome.value, parts), r.trial.value) for r in failed if not r.trial.raises]
    if pairs and all(theirs is None for theirs, _ in pairs):
        return Diagnosis("wrong_tuple", f"Return exactly {len(parts)} values, as {wanted}.")
    if pairs and all(theirs and not compare(parts, theirs[::-1], ours) for theirs, ours in pairs):
        return Diagnosis(
            "swapped", f"Your values are right, but in the wrong order: return {wanted}."
        )
    return None


def related(built: Built, failed: Sequence[Result]) -> Diagnosis | None:
    if built.settings.random:
        return None
    for part, pairs in _wrong_parts(built, failed).items():
        numeric = all(theirs is not None and ours is not None for theirs, ours in pairs)
        if numeric and (found := relation(pairs)):
            return Diagnosis(
                found.id, f"Where it is wrong, your {_named(built, part)} {found.text}."
            )
    return None


def not_finite(built: Built, failed: Sequence[Result]) -> Diagnosis | None:
    for part, pairs in _wrong_parts(built, failed).items():
        if all(_nans(theirs) > _nans(ours) for theirs, ours in pairs):
            return Diagnosis(
                "nan",
                f"Where it is wrong, your {_named(built, part)} holds NaN. That comes from 0 / 0, "
                "the mean of an empty array, inf − inf, or the root of a negative number.",
            )
    return None


def wrong_draw(failed: Sequence[Result]) -> Diagnosis | None:
    """For results that are sequences of draws: the first whose distribution is surely wrong."""
    stages = [_first_wrong_item(result) for result in failed if result.tally]
    if not (stage := min(filter(None, stages), default=0)):
        return None
    if stage == 1:
        text = "The first item of your result is already drawn with the wrong probabilities."
    else:
        text = f"Your draws start well, but the probabilities go wrong by item {stage}."
    return Diagnosis("wrong_draw", text)


def wrong_axes(built: Built, failed: Sequence[Result]) -> Diagnosis | None:
    """For a result that always has a wrong shape, which the inputs' own shapes explain."""
    if len(built.settings.returns) > 1 or len(failed) <= LEAST_EXAMPLES:
        return None
    sizes = [_sizes(built, result) for result in failed]
    theirs = shape_formula([result.outcome.value for result in failed], sizes)
    ours = shape_formula([result.trial.value for result in failed], sizes)
    if not (theirs and ours) or theirs == ours:
        return None
    return Diagnosis(
        "wrong_axes",
        f"Your result has the shape `{theirs}`, and should have `{ours}`. Check which axes you "
        "index, or sum over.",
    )


def some_sizes(built: Built, results: Sequence[Result]) -> Diagnosis | None:
    failing = [_sizes(built, result) for result in results if result.flaw]
    passing = [_sizes(built, result) for result in results if not result.flaw]
    if condition := separating(failing, passing):
        text = f"On the inputs that we tried, your function goes wrong exactly when `{condition}`."
        return Diagnosis("some_sizes", text)
    return None


def _sizes(built: Built, result: Result) -> Sizes:
    sizes = {}
    for name, value in zip(built.parameters, result.trial.inputs, strict=False):
        if type(value) is int:
            sizes[name] = value
        for axis, length in enumerate(getattr(value, "shape", ())):
            sizes[f"{name}.shape[{axis}]"] = length
    return sizes


def _wrong_parts(built: Built, failed: Sequence[Result]) -> dict[Part, list[tuple[Any, Any]]]:
    """Returned and expected values of each part, where it is wrong. Empty if any is missing."""
    parts = built.settings.returns
    wrong: dict[Part, list[tuple[Any, Any]]] = {}
    for result in failed:
        theirs, ours = split(result.outcome.value, parts), split(result.trial.value, parts)
        if result.trial.raises:
            continue
        if result.flaw is not Flaw.VALUE or theirs is None or ours is None:
            return {}
        for part, returned, expected in zip(parts, theirs, ours, strict=True):
            if compare_part(part, returned, expected):
                wrong.setdefault(part, []).append((as_numbers(returned), as_numbers(expected)))
    return wrong


def _nans(numbers: Floats | None) -> int:
    return 0 if numbers is None else int(np.isnan(numbers).sum())


def _named(built: Built, part: Part) -> str:
    return f"result's `{part.name}`" if len(built.settings.returns) > 1 else "result"


def _first_wrong_item(result: Result) -> int:
    assert result.tally
    ours = [(decode(value), share) for value, share in result.trial.chances]
    theirs = [(decode(value), count) for value, count in result.tally.counts.items()]
    shapes = {getattr(value, "shape", ()) for value, _ in ours + theirs}
    if len(shapes) > 1 or not (shape := shapes.pop()):
        return 0
    for length in range(1, shape[0] + 1):
        tally = Tally()
        for value, count in theirs:
            tally.counts[key(value[:length])] += count
        counts, expected = tally.against(merged((value[:length], p) for value, p in ours))
        if evidence_against(counts, expected) > -np.log(FALSE_REJECTION):
            return length
    return 0
