"""Which known mistake, if any, a submission behaves like."""

import math
from collections.abc import Sequence

from msgspec.structs import replace

from grader.checks.distribution import misfit
from grader.checks.parts import Check, Part, compare
from grader.code.built import Built, Mistake, Slip
from grader.code.program import Flaw, Result
from grader.sandbox import decode, encode

_MAX_KEPT_BYTES = 4000
_CLEAR_LEAD = 10
"""By how much the best G statistic must beat the next: odds of about 150 to 1."""


def slip(result: Result) -> Slip:
    if result.flaw is not Flaw.VALUE:
        return Slip(error=_complaint(result))
    value = bytes(encode(result.outcome.value))
    return Slip(value if len(value) <= _MAX_KEPT_BYTES else b"")


def recognise(built: Built, results: Sequence[Result]) -> Mistake | None:
    """`results` are for `built.evidence`, in order."""
    if built.settings.random:
        fits = [(_misfit(mistake, results), mistake) for mistake in built.mistakes]
        lead = _CLEAR_LEAD
    else:
        fits = [(_disagreement(built, mistake, results), mistake) for mistake in built.mistakes]
        lead = 1
    fits.sort(key=lambda fit: fit[0])
    best, second = [*(fit for fit, _ in fits), math.inf, math.inf][:2]
    return fits[0][1] if best < math.inf and second - best >= lead else None


def _complaint(result: Result) -> str:
    """The same for two programs that fail for one reason. Empty if that cannot be told."""
    outcome = result.outcome
    if result.flaw is not Flaw.NO_RESULT and result.failure:
        return result.failure.message
    if outcome.ending == "memory":
        return outcome.ending
    return f"{outcome.error.type}: {outcome.error.message}" if outcome.error else ""


def _disagreement(built: Built, mistake: Mistake, results: Sequence[Result]) -> float:
    """Infinite unless the mistake explains most failures, and wrongly predicts next to none."""
    # A mistake that shows on nearly every input is still recognised beside a second, rare one.
    broad = len(mistake.slips) > 0.7 * mistake.tried
    pairs = [(mistake.slips.get(i), result) for i, result in enumerate(results[: mistake.tried])]
    both = [(known, result) for known, result in pairs if known and result.flaw]
    unexplained = sum(not known and r.flaw not in (None, Flaw.MODIFIED_INPUT) for known, r in pairs)
    mispredicted = sum(bool(known) and not result.flaw for known, result in pairs)
    # Comparing is slow, so every shared failure counts as alike until it is found not to be.
    alike = len(both)
    while alike and 3 * unexplained <= alike and 10 * mispredicted <= alike:
        if not both:
            return unexplained + mispredicted - alike
        known, result = both.pop()
        if not _alike(built, known, result):
            alike -= 1
            if known.value and result.flaw is Flaw.VALUE and not broad:
                mispredicted += 1
            elif known.value:
                unexplained += 1
    return math.inf


def _alike(built: Built, known: Slip, result: Result) -> bool:
    if not known.value or result.flaw is not Flaw.VALUE:
        return bool(known.error) and known.error == _complaint(result)
    parts = list(map(_as_equality, built.settings.returns))
    theirs = result.outcome.value
    return encode(theirs) == known.value or not compare(parts, theirs, decode(known.value))


def _as_equality(part: Part) -> Part:
    """A check that accepts many answers cannot tell whether two wrong ones are the same."""
    check = part.check
    if check in (Check.SHAPE, Check.AT_MOST):
        check = Check.PARTITION if part.groups else Check.CLOSE
    return replace(part, check=check, never_rises=False)


def _misfit(mistake: Mistake, results: Sequence[Result]) -> float:
    """Infinite unless the draws are wrong, and are as near to the mistake's as chance allows."""
    statistic, freedom, explains = 0.0, 0, False
    for place, result in enumerate(results):
        if result.tally and place in mistake.slips:
            more, degrees = misfit(*result.tally.against(mistake.slips[place].chances))
            statistic, freedom = statistic + more, freedom + degrees
            explains |= result.flaw is not None
    fits = statistic <= freedom + 4 * math.sqrt(2 * freedom)
    return statistic if explains and fits else math.inf
