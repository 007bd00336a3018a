"""The rules that a learner reads, from the same data that the grader uses."""

from collections.abc import Sequence

import numpy as np

from grader.checks import distribution
from grader.checks.parts import Check, Part, split
from grader.checks.values import EXACT_ABOVE, has_large_integers
from grader.code.built import Built
from grader.code.failures import allowed_imports


def rules(built: Built) -> list[tuple[str, str]]:
    """Labels and texts, in which `backticks` mark code."""
    settings = built.settings
    several = len(settings.returns) > 1
    results = [split(case.value, settings.returns) for case in built.visible if not case.raises]
    checks = [
        (f"`{part.name}`" if several else "Result", _part(part, [r[i] for r in results if r]))
        for i, part in enumerate(settings.returns)
    ]
    rows = [
        ("Function", f"`{built.function}({', '.join(built.parameters)})`"),
        ("Returns", f"`({', '.join(part.name for part in settings.returns)})`" * several),
        *checks,
        ("Also checked", built.check_rule),
        ("Randomness", _randomness(built)),
        ("Raises", ", ".join(f"`{name}`" for name in built.exceptions)),
        ("Inputs", "" if settings.inputs_may_change else "Must be left unchanged"),
        ("Imports", allowed_imports(built)),
        ("Already defined", ", ".join(f"`{name}`" for name in built.given_names)),
        ("Limits", _limits(built)),
        ("Cases", f"{len(built.visible)} visible and {len(built.hidden)} hidden"),
    ]
    return [(label, text) for label, text in rows if text]


def _part(part: Part, examples: Sequence[object]) -> str:
    scale = "the largest expected entry" if part.relative_to == "largest" else "the expected value"
    absolute, relative = (f"{value:g}".replace("e-0", "e-") for value in (part.atol, part.rtol))
    terms = [absolute] * bool(part.atol) + [f"{relative} × {scale}"] * bool(part.rtol)
    tolerance = f"within {' + '.join(terms)}" if terms else "exact"
    fixed = (
        "" if part.fixed_label is None else f", except that {part.fixed_label} keeps its meaning"
    )
    rule = {
        Check.CLOSE: tolerance,
        Check.PARTITION: f"whole numbers, in any numbering{fixed}",
        Check.UP_TO_SIGN: f"{tolerance}, up to the sign of each column",
        Check.AT_MOST: f"at most {100 * part.rtol:g}% above the reference's",
        Check.SHAPE: "finite numbers",
    }[part.check]
    if examples and all(map(_is_text, examples)):
        rule = "text" if part.check is Check.SHAPE else "exactly the expected text"
    elif part.counts_exactly and terms and any(map(has_large_integers, examples)):
        rule += f", but an integer above {EXACT_ABOVE:,} must be exact"
    shape = part.shape and f"shape `{part.shape}`"
    text = "; ".join(filter(None, [shape, rule, "never rises" * part.never_rises]))
    return text[0].upper() + text[1:]


def _is_text(value: object) -> bool:
    if isinstance(value, list | tuple | set):
        return all(map(_is_text, value)) and bool(value)
    return isinstance(value, str) or (isinstance(value, np.ndarray) and value.dtype.kind == "U")


def _limits(built: Built) -> str:
    settings = built.settings
    own = "".join(f", {c.cpu_seconds:g} s for “{c.name}”" for c in built.cases if c.cpu_seconds)
    return (
        f"{settings.cpu_seconds:g} s of CPU time a case{own}, {settings.total_seconds:g} s in all, "
        f"and {settings.memory_mb} MB of memory"
    )


def _randomness(built: Built) -> str:
    if not any(case.chances for case in built.cases):
        return ""
    return (
        "Equal generators must give equal results. Many draws are compared with the exact "
        "probabilities: a right sampler fails less than once in a million submissions, and one "
        f"that is off by {distribution.DISTANCE:g} in total variation is caught at least "
        f"{1 - distribution.MISS:.0%} of the time."
    )
