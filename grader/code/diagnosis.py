"""Names what is wrong with a submission, or says nothing: it never guesses."""

from collections.abc import Sequence
from contextlib import nullcontext

from grader.checks.parts import conformed
from grader.code import patterns
from grader.code.built import Built
from grader.code.patterns import Diagnosis
from grader.code.program import Flaw, Program, Result, repeatable
from grader.code.recognition import recognise
from grader.sandbox import Encoded, TooLarge

NONDETERMINISTIC = "nondeterministic"
_REPEATED = 4


def diagnose(program: Program, results: Sequence[Result]) -> Diagnosis | None:
    """`results` are for the exercise's evidence, and at least one is a failure."""
    built = program.built
    if mistake := recognise(built, results):
        return Diagnosis(mistake.id, mistake.explanation)
    failed = [result for result in results if result.flaw]
    if found := _unrepeatable(program, results) or _modified(built, failed):
        return found
    # What remains speaks of every failure, and a dead child leaves some unseen.
    if not program.child.alive:
        return None
    return (
        patterns.no_return(failed)
        or patterns.ignores_generator(results)
        or patterns.wrong_tuple(built, failed)
        or patterns.related(built, failed)
        or _symptom(program, failed)
        or patterns.wrong_axes(built, failed)
        or patterns.wrong_draw(failed)
        or patterns.not_finite(built, failed)
        or patterns.some_sizes(built, results)
    )


def _unrepeatable(program: Program, results: Sequence[Result]) -> Diagnosis | None:
    if any(result.flaw is Flaw.UNREPEATABLE for result in results):
        return Diagnosis(
            NONDETERMINISTIC,
            "Equal generators give different results, so some of your randomness comes from "
            "elsewhere. Draw only from the generator that you are given: not from `np.random`, "
            "`random` or a new generator, and keep nothing between calls.",
        )
    sample = [result for result in results if result.flaw is Flaw.VALUE][_REPEATED::-1]
    if not sample or not program.child.alive:
        return None
    # What earlier calls left behind shows only in a fresh child. It cannot explain the first call.
    with (
        nullcontext(program)
        if results[0].flaw
        else Program(program.built, program.source, program.sandbox)
    ) as other:
        again = (other.call(*map(Encoded, result.trial.arguments)) for result in sample)
        if all(map(repeatable, (result.outcome for result in sample), again, strict=True)):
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
        "modified_input",
        f"Your function changes the caller's `{built.parameters[changed[0]]}`. Operators such as "
        "`-=`, and assigning to a slice or a view, work in place: make a copy first.",
    )


def _symptom(program: Program, failed: Sequence[Result]) -> Diagnosis | None:
    built = program.built
    if not built.symptoms or (len(failed) < 2 and not failed[0].tally):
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
