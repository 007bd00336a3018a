"""Adds to a failing report what can be learnt from a fresh child, which sees no hidden input."""

import hashlib
from collections.abc import Sequence
from itertools import takewhile

import numpy as np
from msgspec.structs import replace

from grader.checks.arrays import as_numbers
from grader.checks.parts import Check, Part, split
from grader.code.built import Built
from grader.code.diagnosis import NONDETERMINISTIC, diagnose
from grader.code.display import show
from grader.code.feedback import shown
from grader.code.program import Flaw, Program, Result
from grader.code.shrinking import shrink
from grader.report import Report, Verdict
from grader.sandbox import Sandbox

DRAWS = 500
"""From each sampled probe: enough to tell one wrong distribution from another."""
_FATAL = (Verdict.TIMEOUT, Verdict.OUTPUT_LIMIT, Verdict.SKIPPED)


def investigate(
    report: Report, built: Built, source: str, sandbox: Sandbox, counterexample: bool
) -> Report:
    visible = {case.verdict for case in report.cases if not case.hidden}
    if visible.intersection(_FATAL):
        return replace(report, behaviour=_behaviour(built, report, []))
    with Program(built, source, sandbox) as program:
        results = _evidence(program) if program.loaded.ok else []
        report = replace(report, behaviour=_behaviour(built, report, results))
        if not any(result.flaw for result in results):
            return report
        if diagnosis := diagnose(program, results):
            report = replace(report, mistake=diagnosis.id, diagnosis=diagnosis.text)
        failing = [result for result in results[len(built.visible) :] if result.flaw]
        if not (counterexample and failing and visible == {Verdict.PASSED}):
            return report
        smallest = failing[0]
        if report.mistake != NONDETERMINISTIC:
            smallest = shrink(program, smallest)
    example = shown(built, smallest, "An input on which your code fails")
    return replace(report, counterexample=example, line=example.line)


def _evidence(program: Program) -> list[Result]:
    results = program.examine(program.built.evidence, DRAWS)
    if any(result.tally for result in results) and not any(result.flaw for result in results):
        results = program.run(program.built.evidence)
    # The probes together can use up a slow program's time, which says nothing of any one of them.
    if program.child.cpu_seconds >= program.child.limits.cpu_seconds:
        return list(takewhile(lambda result: result.verdict is not Verdict.TIMEOUT, results))
    return results


def _behaviour(built: Built, report: Report, results: Sequence[Result]) -> str:
    verdicts = [str(case.verdict) for case in report.cases]
    facts = verdicts + [_fact(built, result) for result in results]
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]


def _fact(built: Built, result: Result) -> str:
    """What happened, without the differences that the checks would forgive."""
    parts, outcome = built.settings.returns, result.outcome
    values = split(outcome.value, parts)
    if result.flaw is not Flaw.VALUE or built.settings.random or values is None:
        return f"{result.flaw} {outcome.error and outcome.error.type}"
    return " ".join(map(_canonical, parts, values))


def _canonical(part: Part, value: object) -> str:
    numbers = as_numbers(value)
    if numbers is None:
        return type(value).__name__
    first = numbers.ravel()[:12]
    if part.check is Check.PARTITION:
        first = (first[:, None] == first).argmax(axis=0) if first.size else first
    elif part.check is Check.UP_TO_SIGN:
        first = np.abs(first)
    return f"{numbers.shape} {show([0.0 if abs(x) < 1e-9 else x for x in first.tolist()], 4)}"
