"""Code in, a report out."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TYPE_CHECKING

from msgspec.structs import replace

from grader.checks.arrays import counted
from grader.code.built import Built, Trial
from grader.code.failures import unloadable
from grader.code.feedback import shown
from grader.code.program import Program, Result
from grader.code.source import MAX_SOURCE_BYTES, TOO_LONG
from grader.kinds import Answer, Runtime
from grader.report import CaseResult, Report, Timing, Verdict
from grader.sandbox import Ending

if TYPE_CHECKING:
    from grader.code.investigation import Findings


def grade(built: Built, answer: Answer, runtime: Runtime) -> Report:
    wanted = answer.counterexample and built.settings.counterexamples
    return _explained(built, answer.text, runtime, built.hidden, counterexample=wanted)


def run(built: Built, source: str, runtime: Runtime) -> Report:
    """The visible cases alone. The score is 0 whatever happens, because a run earns nothing."""
    report = replace(_explained(built, source, runtime, (), counterexample=False), score=0)
    if report.verdict is not Verdict.PASSED:
        return report
    rest = " The hidden cases were not run: submit to try them." if built.hidden else ""
    return replace(report, message=f"The visible cases pass.{rest}")


def score(
    built: Built,
    source: str,
    runtime: Runtime,
    hidden: Sequence[Trial],
    on_failure: Callable[[set[Verdict]], None] = lambda _: None,
) -> Report:
    """The verdicts, with no diagnosis. `on_failure` is given those of the visible cases."""
    if refusal := too_long(source):
        return refusal
    with Program(built, source, runtime.sandbox) as program:
        if not program.loaded.ok:
            return unloadable(program.loaded, built, program.source)
        results = program.run(built.visible)
        if results[0].outcome.ending is Ending.MISSING:
            return unloadable(results[0].outcome, built, program.source)
        visible = _completed([result.verdict for result in results], built.visible)
        if set(visible) != {Verdict.PASSED}:
            on_failure(set(visible))
        # From here on the child knows hidden inputs, so only verdicts are taken from it.
        coming, verdicts = program.start(hidden), []
        cases = [shown(built, result, result.trial.name) for result in results]
        for result in coming:
            verdicts.append(result.verdict)
            if result.failure:
                on_failure(set(visible))
    cases += [_bare(trial, Verdict.SKIPPED) for trial in built.visible[len(results) :]]
    cases += map(_bare, hidden, _completed(verdicts, hidden), strict=True)
    weights = [trial.weight for trial in (*built.visible, *hidden)]
    earned = [w for w, case in zip(weights, cases, strict=True) if case.verdict is Verdict.PASSED]
    failed = [case for case in cases if case.verdict is not Verdict.PASSED]
    return Report(
        verdict=failed[0].verdict if failed else Verdict.PASSED,
        score=sum(earned) / sum(weights),
        message=_summary(cases, failed),
        line=failed[0].line if failed else None,
        traceback=failed[0].traceback if failed else "",
        printed=program.loaded.printed,
        cases=tuple(map(_veiled, cases)),
        timing=None if failed else _timing(built, results),
    )


def too_long(source: str) -> Report | None:
    if len(source.encode(errors="replace")) <= MAX_SOURCE_BYTES:
        return None
    return Report(verdict=Verdict.ERROR, score=0, message=TOO_LONG, spends_attempt=False)


def _explained(
    built: Built, source: str, runtime: Runtime, hidden: Sequence[Trial], counterexample: bool
) -> Report:
    """The investigation begins at the first failure, beside the cases that remain."""
    begun: list[Future[Findings]] = []

    def begin(visible: set[Verdict]) -> None:
        # A right solution never pays for this import.
        from grader.code.investigation import investigate

        if not begun:
            facts = built, source, runtime.sandbox, visible, counterexample
            begun.append(thread.submit(investigate, *facts))

    with ThreadPoolExecutor(1) as thread:
        report = score(built, source, runtime, hidden, begin)
    return begun[0].result().added_to(report) if begun else report


def _completed(verdicts: list[Verdict], trials: Sequence[Trial]) -> list[Verdict]:
    return verdicts + [Verdict.SKIPPED] * (len(trials) - len(verdicts))


def _bare(trial: Trial, verdict: Verdict) -> CaseResult:
    return CaseResult(name=trial.name, hidden=trial.hidden, verdict=verdict)


def _veiled(case: CaseResult) -> CaseResult:
    """Code can choose how it fails, and so spell out a hidden input."""
    plain = not case.hidden or case.verdict in (Verdict.PASSED, Verdict.SKIPPED)
    return case if plain else replace(case, verdict=Verdict.WRONG)


def _timing(built: Built, results: Sequence[Result]) -> Timing:
    seconds = sum(result.outcome.cpu_seconds for result in results)
    return Timing(learner=seconds, reference=built.reference_seconds)


def _summary(cases: Sequence[CaseResult], failed: Sequence[CaseResult]) -> str:
    if not failed:
        return f"All {len(cases)} cases pass." if len(cases) > 1 else "The case passes."
    if not failed[0].hidden:
        return f"{failed[0].name}: {failed[0].message}"
    wrong = sum(case.verdict is not Verdict.SKIPPED for case in failed)
    hidden = sum(case.hidden for case in cases)
    message = (
        f"The visible cases pass, but your code fails {wrong} of {counted(hidden, 'hidden case')}."
    )
    if wrong < len(failed):
        message += " It had to be stopped, so the rest were not run."
    return message
