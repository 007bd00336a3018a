"""Confirms that an exercise is fit to publish."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace

from grader.code.built import Built, Mistake
from grader.code.grading import grade, score
from grader.code.mutation import mutants
from grader.code.program import Program, repeatable
from grader.folder import STATEMENT, Folder
from grader.kinds import Answer, Finding, Progress, Runtime
from grader.report import Report, Verdict
from grader.sandbox import Encoded

MAX_MUTANTS = 80


def validate(
    folder: Folder, built: Built, runtime: Runtime, progress: Progress
) -> Iterator[Finding]:
    yield from _content(folder, built)
    progress("Running the reference solution", 0)
    reference = score(built, built.solution, runtime, built.hidden)
    yield _passes("The reference solution", reference)
    if reference.verdict is not Verdict.PASSED:
        return
    steps: list[tuple[str, Callable[[], Finding]]] = [
        ("Repeating the reference solution", partial(_deterministic, built, runtime)),
        ("Running the starter", partial(_starter, built, runtime)),
        *(
            (f"Running right/{name}.py", partial(_alternative, built, name, runtime))
            for name in built.alternatives
        ),
        *(
            (f"Running mistakes/{mistake.id}.py", partial(_mistake, built, mistake, runtime))
            for mistake in built.mistakes
        ),
    ]
    for done, (label, step) in enumerate(steps):
        progress(label, done / len(steps) / 2)
        yield step()
    yield from _mutation(built, runtime, progress)


def _content(folder: Folder, built: Built) -> Iterator[Finding]:
    if STATEMENT not in folder.files or not folder.text(STATEMENT).strip():
        yield Finding(False, f"{STATEMENT} is missing or empty.")
    elif built.function not in folder.text(STATEMENT):
        message = f"The statement never names `{built.function}`, the function that is graded."
        yield Finding(False, message, advisory=True)
    for name, explanation in built.symptoms.items():
        if not explanation:
            yield Finding(False, f"The symptom `{name}` needs a docstring that explains it.")
    share = sum(case.weight for case in built.visible) / sum(case.weight for case in built.cases)
    message = f"Hard-coding the visible cases would score {share:.0%}."
    if share >= 0.5:
        message += " Add hidden cases, or give them more weight."
    yield Finding(share < 0.5, message, advisory=True)


def _passes(name: str, report: Report) -> Finding:
    if report.verdict is Verdict.PASSED:
        return Finding(True, f"{name} passes.")
    failed = [
        case for case in report.cases if case.verdict not in (Verdict.PASSED, Verdict.SKIPPED)
    ]
    if not failed or not failed[0].hidden:
        return Finding(False, f"{name} does not pass. {report.message}")
    names = ", ".join(f"“{case.name}”" for case in failed)
    return Finding(False, f"{name} fails {names}. The first verdict is `{report.verdict}`.")


def _deterministic(built: Built, runtime: Runtime) -> Finding:
    """Runs the cases in both orders, which also moves the global generators."""
    runs = []
    for cases in (built.cases, built.cases[::-1] * 2):
        with Program(built, built.solution, runtime.sandbox) as program:
            runs.append([program.call(*map(Encoded, case.arguments)) for case in cases])
    again = runs[1][: -len(built.cases) - 1 : -1]
    for case, first, second in zip(built.cases, runs[0], again, strict=True):
        if not repeatable(first, second):
            return Finding(False, f"The reference solution gives varying results on “{case.name}”.")
    return Finding(True, "The reference solution is deterministic.")


def _starter(built: Built, runtime: Runtime) -> Finding:
    report = score(built, built.starter, runtime, built.hidden)
    if report.verdict is Verdict.PASSED:
        return Finding(False, "The starter already passes.")
    if not report.spends_attempt:
        return Finding(False, f"The starter does not load. {report.message}")
    return Finding(True, "The starter loads, and fails.")


def _alternative(built: Built, name: str, runtime: Runtime) -> Finding:
    report = score(built, built.alternatives[name], runtime, built.hidden)
    return _passes(f"right/{name}.py", report)


def _mistake(built: Built, mistake: Mistake, runtime: Runtime) -> Finding:
    name = f"mistakes/{mistake.id}.py"
    report = grade(built, Answer(mistake.source, counterexample=False), runtime)
    if report.verdict is Verdict.PASSED:
        return Finding(False, f"{name} passes. Add a case that exposes it.")
    if not report.spends_attempt:
        return Finding(False, f"{name} does not load. {report.message}")
    if report.mistake != mistake.id:
        return Finding(
            False,
            f"{name} is diagnosed as {f'`{report.mistake}`' if report.mistake else 'nothing'}. It "
            "must fail a visible case or a probe, in a way that no other mistake does.",
        )
    return Finding(True, f"{name} fails, and is diagnosed as itself.")


def _mutation(built: Built, runtime: Runtime, progress: Progress) -> Iterator[Finding]:
    chosen = list(mutants(built.solution, MAX_MUTANTS))
    # A mutant that loops for ever should not cost the full limit.
    seconds = min(built.settings.cpu_seconds, 0.3 + 20 * built.reference_seconds)
    quick = replace(built, settings=replace(built.settings, cpu_seconds=seconds))
    survivors = 0
    for done, mutant in enumerate(chosen):
        progress("Mutating the reference solution", (1 + done / len(chosen)) / 2)
        stages = (score(quick, mutant.source, runtime, hidden) for hidden in ((), built.hidden))
        if all(report.verdict is Verdict.PASSED for report in stages):
            survivors += 1
            yield Finding(
                False,
                f"The solution still passes with `{mutant.after}` for `{mutant.before}`. Add a "
                "case, unless both are right.",
                advisory=True,
            )
    caught = len(chosen) - survivors
    yield Finding(True, f"The cases catch {caught} of {len(chosen)} automatic mutants.")
