"""Names what is wrong with a submission, or says nothing: it never guesses."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from grader.checks.arrays import as_numbers
from grader.checks.distribution import FALSE_REJECTION, evidence_against
from grader.checks.parts import Part, compare_part, conformed, split
from grader.checks.relations import relation
from grader.code.built import Built
from grader.code.program import Flaw, Program, Result, repeatable
from grader.code.recognition import recognise
from grader.code.sampling import Tally, key, merged
from grader.sandbox import Encoded, TooLarge, decode


class Diagnosis(NamedTuple):
    id: str
    text: str


MODIFIED = "modified_input"
NONDETERMINISTIC = "nondeterministic"


def diagnose(program: Program, results: Sequence[Result]) -> Diagnosis | None:
    """`results` are for the exercise's evidence, and at least one is a failure."""
    built = program.built
    if mistake := recognise(built, results):
        return Diagnosis(mistake.id, mistake.explanation)
    failed = [result for result in results if result.flaw]
    if found := _unrepeatable(program, failed) or _modified(built, failed):
        return found
    # What remains speaks of all the evidence, so all of it must have been run.
    if len(results) < len(built.evidence) or not program.child.alive:
        return None
    return (
        _no_return(failed)
        or _ignores_generator(results)
        or _related(built, failed)
        or _symptom(program, failed)
        or _wrong_draw(failed)
        or _not_finite(built, failed)
    )


def _unrepeatable(program: Program, failed: Sequence[Result]) -> Diagnosis | None:
    if any(result.flaw is Flaw.UNREPEATABLE for result in failed):
        return Diagnosis(
            NONDETERMINISTIC,
            "Equal generators give different results, so some of your randomness comes from "
            "elsewhere. Draw only from the generator that you are given: not from `np.random`, "
            "`random` or a new generator, and keep nothing between calls.",
        )
    sample = [result for result in failed if result.flaw is Flaw.VALUE][-6:-2] or failed[:1]
    if not program.child.alive or sample[0].flaw is not Flaw.VALUE:
        return None
    with Program(program.built, program.source, program.sandbox) as fresh:
        again = (fresh.call(*map(Encoded, result.trial.arguments)) for result in reversed(sample))
        if all(map(repeatable, (result.outcome for result in reversed(sample)), again)):
            return None
    return Diagnosis(
        NONDETERMINISTIC,
        "The same input does not always give the same result. Look for randomness without the "
        "given seed, an `np.empty` array that is not filled in, or a global variable or default "
        "argument that keeps values from one call to the next.",
    )


def _modified(built: Built, failed: Sequence[Result]) -> Diagnosis | None:
    changed = [result.outcome.modified[0] for result in failed if result.outcome.modified]
    if not changed or built.settings.inputs_may_change:
        return None
    return Diagnosis(
        MODIFIED,
        f"Your function changes the caller's `{built.parameters[changed[0]]}`. Operators such as "
        "`-=`, and assigning to a slice or a view, work in place: make a copy first.",
    )


def _no_return(failed: Sequence[Result]) -> Diagnosis | None:
    if all(result.outcome.ok and result.outcome.value is None for result in failed) and any(
        result.trial.value is not None for result in failed
    ):
        return Diagnosis("no_return", "Your function ends without returning its result.")
    return None


def _ignores_generator(results: Sequence[Result]) -> Diagnosis | None:
    tallies = [result.tally for result in results if result.tally]
    if tallies and all(len(tally.counts) == 1 for tally in tallies):
        return Diagnosis(
            "generator_ignored",
            "You return the same result whatever generator you are given. Draw from that "
            "generator, and do not seed one of your own.",
        )
    return None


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


def _related(built: Built, failed: Sequence[Result]) -> Diagnosis | None:
    if built.settings.random:
        return None
    for part, pairs in _wrong_parts(built, failed).items():
        numeric = all(theirs is not None and ours is not None for theirs, ours in pairs)
        if numeric and (found := relation(pairs)):
            return Diagnosis(found.id, f"Your {part.name} {found.text}.")
    return None


def _not_finite(built: Built, failed: Sequence[Result]) -> Diagnosis | None:
    for part, pairs in _wrong_parts(built, failed).items():
        if all(theirs is not None and np.isnan(theirs).any() for theirs, _ in pairs):
            return Diagnosis(
                "nan",
                f"Whenever your {part.name} is wrong, it holds NaN. That comes from 0 / 0, the "
                "mean of an empty array, infinity minus infinity, or the root of a negative number.",
            )
    return None


def _symptom(program: Program, failed: Sequence[Result]) -> Diagnosis | None:
    built = program.built
    if not built.symptoms or len(failed) < 2:
        return None
    failures = [(_returned(built, r), r.trial.value, *r.trial.inputs) for r in failed]
    try:
        name = program.author.symptom(failures)
    except TooLarge:
        return None
    return Diagnosis(name, built.symptoms[name]) if name in built.symptoms else None


def _returned(built: Built, result: Result) -> object:
    if result.tally:
        return result.tally.draws
    value = conformed(built.settings.returns, result.outcome.value, result.trial.value)
    return [value] if built.settings.random and result.outcome.ok else value


def _wrong_draw(failed: Sequence[Result]) -> Diagnosis | None:
    """For results that are sequences of draws: the first whose distribution is surely wrong."""
    stages = [_first_wrong_item(result) for result in failed if result.tally]
    if not (stage := min(filter(None, stages), default=0)):
        return None
    if stage == 1:
        text = "The first item of your result is already drawn with the wrong probabilities."
    else:
        text = f"Your draws start well, but the probabilities go wrong by item {stage}."
    return Diagnosis("wrong_draw", text)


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
