"""A result as the learner sees it. Nothing here may be given a hidden case's result."""

import numpy as np

from grader.code.built import Built
from grader.code.display import show
from grader.code.drawing import pictures
from grader.code.program import Result
from grader.code.sampling import Tally
from grader.report import CaseResult
from grader.sandbox import decode

_SHOWN_OUTCOMES = 8
_DUST = 1e-15


def shown(built: Built, result: Result, name: str) -> CaseResult:
    trial, outcome, failure = result.trial, result.outcome, result.failure
    assert not trial.hidden
    expected, returned = _values(built, result)
    return CaseResult(
        name=name,
        hidden=False,
        verdict=result.verdict,
        message=failure.message if failure else "",
        inputs=tuple(zip(built.parameters, (show(v, 12) for v in trial.inputs), strict=False)),
        expected=expected,
        returned=returned,
        printed=outcome.printed,
        traceback=failure.traceback if failure else "",
        line=failure.line if failure else None,
        pictures=pictures(built, result) if failure and outcome.ok else (),
    )


def _values(built: Built, result: Result) -> tuple[str, str]:
    trial, outcome = result.trial, result.outcome
    if result.tally:
        return _shares([*trial.chances]), _shares(_observed(result.tally))
    returned = f"raises {outcome.error.type}" if outcome.error else ""
    if outcome.ok:
        returned = show(_dusted(outcome.value))
    if trial.raises:
        return f"raises {trial.raises}", returned
    return "for example:\n" * built.settings.random + show(_dusted(trial.value)), returned


def _dusted(value: object) -> object:
    """With 0 for what can only be rounding, beside the largest entry of the same array."""
    if isinstance(value, tuple):
        return tuple(map(_dusted, value))
    if not (isinstance(value, np.ndarray) and value.dtype.kind == "f"):
        return value
    sizes = np.abs(value)
    return np.where(sizes <= _DUST * sizes.max(initial=0, where=np.isfinite(sizes)), 0, value)


def _observed(tally: Tally) -> list[tuple[bytes, float]]:
    return [(value, count / tally.total) for value, count in tally.counts.most_common()]


def _shares(shares: list[tuple[bytes, float]]) -> str:
    lines = [
        f"{share:6.1%}  {' '.join(show(decode(value)).split())[:200]}"
        for value, share in shares[:_SHOWN_OUTCOMES]
    ]
    if rest := shares[_SHOWN_OUTCOMES:]:
        lines.append(f"{sum(share for _, share in rest):6.1%}  {len(rest)} rarer results")
    return "\n".join(lines)
