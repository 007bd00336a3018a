"""What can be learnt of failing code from a fresh child, which sees no hidden input."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from grader.checks.arrays import as_numbers
from grader.checks.parts import Check, Part, split
from grader.code.built import Built
from grader.code.diagnosis import NONDETERMINISTIC, diagnose
from grader.code.display import show
from grader.code.feedback import shown
from grader.code.patterns import Diagnosis
from grader.code.program import Flaw, Program, Result
from grader.code.shrinking import shrink
from grader.report import CaseResult, Report, Verdict
from grader.sandbox import Encoded, Sandbox

DRAWS = 500
"""From each sampled probe: enough to tell one wrong distribution from another."""
_FATAL = (Verdict.TIMEOUT, Verdict.OUTPUT_LIMIT, Verdict.SKIPPED)


@dataclass(frozen=True)
class Findings:
    facts: Sequence[str] = ()
    diagnosis: Diagnosis | None = None
    example: CaseResult | None = None

    def added_to(self, report: Report) -> Report:
        seen = [*(str(case.verdict) for case in report.cases), *self.facts]
        report = replace(report, behaviour=hashlib.sha256(repr(seen).encode()).hexdigest()[:16])
        if self.diagnosis:
            report = replace(report, mistake=self.diagnosis.id, diagnosis=self.diagnosis.text)
        if self.example:
            report = replace(report, counterexample=self.example, line=self.example.line)
        return report


def investigate(
    built: Built, source: str, sandbox: Sandbox, visible: set[Verdict], counterexample: bool
) -> Findings:
    """`visible` are the verdicts of the visible cases."""
    if visible.intersection(_FATAL):
        return Findings()
    with Program(built, source, sandbox, quiet=True) as program:
        results = _evidence(program) if program.loaded.ok else []
        facts = [_fact(built, result) for result in results]
        if not any(result.flaw for result in results):
            return Findings(facts)
        diagnosis = diagnose(program, results)
        failing = [result for result in results[len(built.visible) :] if result.flaw]
        if not (counterexample and failing and visible == {Verdict.PASSED}):
            return Findings(facts, diagnosis)
        erratic = diagnosis and diagnosis.id == NONDETERMINISTIC
        smallest = failing[0] if erratic else shrink(program, failing[0])
        aloud = program.call(*map(Encoded, smallest.trial.arguments))
    example = shown(built, smallest, "An input on which your code fails")
    return Findings(facts, diagnosis, replace(example, printed=aloud.printed or example.printed))


def _evidence(program: Program) -> list[Result]:
    results = program.examine(program.built.evidence, DRAWS)
    if any(result.tally for result in results) and not any(result.flaw for result in results):
        results = program.run(program.built.evidence)
    # The probes together can use up a slow program's time, which says nothing of any one of them.
    if program.child.cpu_seconds >= program.child.limits.cpu_seconds:
        return list(takewhile(lambda result: result.verdict is not Verdict.TIMEOUT, results))
    return results


def _fact(built: Built, result: Result) -> str:
    """What happened, without the differences that the checks would forgive."""
    parts, outcome = built.settings.returns, result.outcome
    values = split(outcome.value, parts)
    if result.flaw is not Flaw.VALUE or built.settings.random or values is None:
        return f"{result.flaw} {outcome.error and outcome.error.type}"
    return " ".join(map(_canonical, parts, values, strict=True))


def _canonical(part: Part, value: object) -> str:
    numbers = as_numbers(value)
    if numbers is None:
        return type(value).__name__
    first: NDArray[Any] = numbers.ravel()[:12]
    if part.check is Check.PARTITION:
        first = (first[:, None] == first).argmax(axis=0) if first.size else first
    elif part.check is Check.UP_TO_SIGN:
        first = np.abs(first)
    return f"{numbers.shape} {show([0.0 if abs(x) < 1e-9 else x for x in first.tolist()], 4)}"
