"""Runs an exercise's own code once, to compute everything that grading will need."""

import io
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

import numpy as np
from msgspec.structs import replace

from grader import tables
from grader.code import author as authors
from grader.code.author import SOLUTION, Author, Unfair, complaint
from grader.code.built import Built, Chances, Mistake, Slip, Trial
from grader.code.files import NUMPY, Files, packages
from grader.code.program import SMALL_BYTES, Program
from grader.code.recognition import slip
from grader.code.sampling import merged
from grader.code.settings import Case
from grader.folder import MANIFEST, BrokenExercise, Folder
from grader.kinds import Runtime
from grader.sandbox import PACKAGES, Child, Rng, Sandbox, TooLarge, Unsupported, decode, encode

MAX_PROBES = 200
MAX_TRIAL_BYTES = 64 * 2**20
MAX_CASE_PATHS = 20_000
MAX_PROBE_PATHS = 1000
MAX_OUTCOMES = 200
"""With more, a sampled case would need tens of thousands of calls."""
MISTAKE_DRAWS = 6000
_DATA = (".csv", ".tsv", ".npy")


def build(folder: Folder, runtime: Runtime) -> Built:
    files = Files(folder, runtime.library)
    built = files.outline()
    if all(case.hidden for case in built.settings.cases):
        raise BrokenExercise("At least one case must be visible.")
    _require_loading(built, runtime.sandbox)
    inputs, probe_inputs = _inputs(folder, files, built, runtime.sandbox)
    with Author(built, runtime.sandbox) as author:
        author.require_loading()
        cases = tuple(
            _case(built, author, _name(case, number), case, arguments)
            for number, (case, arguments) in enumerate(
                zip(built.settings.cases, inputs, strict=True), 1
            )
        )
        built = replace(built, cases=cases)
        probes = sorted(_probes(built, author, probe_inputs), key=lambda probe: probe.size)
        built = replace(built, probes=tuple(probes))
        if sum(t.size + len(t.expected) for t in built.cases + built.probes) > MAX_TRIAL_BYTES:
            raise BrokenExercise(f"Cases and probes can total {MAX_TRIAL_BYTES // 2**20} MB.")
        mistakes = [_studied(built, author, each, runtime.sandbox) for each in built.mistakes]
    with Program(built, built.solution, runtime.sandbox) as program:
        seconds = sum(result.outcome.cpu_seconds for result in program.run(_once(built.visible)))
    return replace(built, mistakes=tuple(mistakes), reference_seconds=seconds)


def _require_loading(built: Built, sandbox: Sandbox) -> None:
    with Program(built, built.solution, sandbox) as program:
        loaded = program.loaded
    if not loaded.ok:
        package = loaded.error.missing_module.partition(".")[0] if loaded.error else ""
        advice = f' Add "{package}" to `packages` in {MANIFEST}.' * (
            package in PACKAGES - {"numpy"}
        )
        files = "solution.py or given.py" if built.given != NUMPY else "solution.py"
        raise BrokenExercise(f"{files} does not load ({complaint(loaded)}).{advice}")


def _name(case: Case, number: int) -> str:
    return case.name or f"Case {number}"


def _inputs(
    folder: Folder, files: Files, built: Built, sandbox: Sandbox
) -> tuple[list[list[Any]], list[list[Any]]]:
    """The arguments of each case, and of each probe."""
    cases = built.settings.cases
    written = " ".join(case.arguments for case in cases)
    named = [name for name in files.modules if name == "cases" or f"{name}." in written]
    modules = files.closure(named)
    stored = {name: _data(folder, name) for name in folder.files if name.lower().endswith(_DATA)}
    with sandbox.start(packages(modules.values(), built.settings), authors.LIMITS) as child:
        authors.harness(child, modules)
        _ask(child, "The data files", "store", stored)
        inputs = []
        for number, case in enumerate(cases, 1):
            place = f"The arguments of “{_name(case, number)}”"
            inputs.append(_ask(child, place, "evaluate", case.arguments, named, built.parameters))
        probes = []
        if files.defines("cases", "probes"):
            probes = _ask(child, "`probes` in cases.py", "probes", MAX_PROBES)
    return list(map(authors.unpacked, inputs)), list(map(authors.unpacked, probes))


def _data(folder: Folder, name: str) -> object:
    """Its numbers, or else what is wrong with it, which matters only if a case asks for it."""
    try:
        if name.lower().endswith(".npy"):
            return decode(encode(np.load(io.BytesIO(folder.files[name]), allow_pickle=False)))
        return tables.read_numbers(folder.files[name])[1]
    except (ValueError, EOFError, MemoryError, Unsupported, TooLarge) as error:
        return f"{name}: {error}"


def _ask(child: Child, place: str, function: str, *arguments: object) -> Any:
    outcome = child.call(function, *arguments, cpu_seconds=20)
    if not outcome.ok:
        raise BrokenExercise(f"{place} could not be computed: {complaint(outcome)}")
    return outcome.value


def _case(built: Built, author: Author, name: str, case: Case, arguments: list[Any]) -> Trial:
    try:
        if len(arguments) > len(built.parameters):
            raise Unfair(f"It has more arguments than `{built.function}` has parameters.")
        raises = case.raises.rpartition(".")[2]  # of `np.linalg.LinAlgError`, for example
        trial = author.solve(arguments, [raises])
        if trial.raises != raises:
            raise Unfair(f"The reference solution does not raise `{case.raises}`.")
        if case.sample:
            trial = replace(trial, chances=_exact(built, author, trial, MAX_CASE_PATHS))
            if not trial.chances:
                raise Unfair(
                    "A sampled case needs `random = true`, a generator among its arguments, at "
                    f"most {MAX_OUTCOMES} possible results, and a reference that draws only with "
                    "`integers`, `choice`, `permutation` and `shuffle`."
                )
    except Unfair as error:
        raise BrokenExercise(f"“{name}”: {error}") from error
    return replace(
        trial, name=name, hidden=case.hidden, weight=case.weight, cpu_seconds=case.cpu_seconds
    )


def _exact(built: Built, author: Author, trial: Trial, most: int) -> Chances:
    if not (built.settings.random and any(isinstance(value, Rng) for value in trial.inputs)):
        return ()
    chances = author.chances(SOLUTION, built.solution, trial, most)
    return chances if len(chances) <= MAX_OUTCOMES else ()


def _probes(built: Built, author: Author, inputs: list[list[Any]]) -> Iterator[Trial]:
    """Those that are valid, unscored, and answered alike by every right solution."""
    scored = {case.arguments for case in built.cases}
    seconds = max(case.cpu_seconds or built.settings.cpu_seconds for case in built.cases)
    for arguments in inputs:
        with suppress(Unfair):
            trial = author.solve(arguments, built.exceptions)
            if trial.size > SMALL_BYTES:
                trial = replace(trial, cpu_seconds=seconds)
            if trial.arguments not in scored and author.agreed(trial):
                chances = _exact(built, author, trial, MAX_PROBE_PATHS)
                yield replace(trial, chances=chances) if len(chances) > 1 else trial


def _once(trials: Sequence[Trial]) -> list[Trial]:
    return [replace(trial, chances=()) for trial in trials]


def _studied(built: Built, author: Author, mistake: Mistake, sandbox: Sandbox) -> Mistake:
    with Program(built, mistake.source, sandbox) as program:
        results = program.examine(_once(built.evidence))
        slips = {place: slip(result) for place, result in enumerate(results) if result.flaw}
        for place, trial in enumerate(built.evidence):
            if trial.chances:
                exact = author.chances(f"wrong_{mistake.id}", mistake.source, trial, MAX_CASE_PATHS)
                slips[place] = Slip(chances=exact or _estimated(program, trial))
    return replace(mistake, slips=slips, tried=len(results))


def _estimated(program: Program, trial: Trial) -> Chances:
    """For a mistake whose draws cannot be listed. An unseen result may still be possible."""
    outcome = program.draw(trial, MISTAKE_DRAWS, start=10**9)
    if not outcome.ok:
        return ()
    unseen = [(decode(value), 0.5) for value, _ in trial.chances]
    return merged([*((draw, 1.0) for draw in outcome.value), *unseen])
