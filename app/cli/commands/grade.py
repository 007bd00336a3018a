import gc
import sys
import traceback
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import click

from app import bundled
from app.cli import reports
from app.cli.options import json_option
from app.cli.progress import progress_line
from app.cli.slugs import folder_named
from app.settings import CORES, Settings
from grader import answers, kinds
from grader.folder import BrokenExercise, Folder, Kind
from grader.kinds import Answer, Progress
from grader.records import record_of
from grader.report import Report, Verdict
from grader.sandbox import Sandbox, SandboxUnavailable

FAULT_TRIES = 2


@click.command()
@click.argument("slug")
@click.argument("files", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False))
@json_option
def command(slug: str, files: tuple[str, ...], as_json: bool) -> None:
    """Grade files, with no server.

    FILES are answers to the bundled exercise SLUG, or to the exercise in that folder.

    Exits with 0 if all pass, 1 if some do not, 2 on bad usage and 3 on a fault of the grader.
    """
    verdicts = set()
    try:
        folder = folder_named(slug)
        if folder.about.kind == Kind.LESSON:
            raise BrokenExercise("This is a lesson, which takes no answer.")
        for file, report in zip(
            files, _grade(folder, files, Settings.from_environment()), strict=True
        ):
            verdicts.add(report.verdict)
            record = {"file": file, "exercise": folder.slug, **record_of(report)}
            if folder.about.kind == Kind.WRITTEN:
                record |= {key: record.get(key, []) for key in ("points", "uncertain")}
            reports.echo(record, as_json=as_json, in_full=len(files) == 1)
    except BrokenExercise as error:
        raise click.UsageError(f"{slug}: {error}") from error
    gc.freeze()  # or Python would spend a tenth of a second tidying up as it exits
    sys.exit(reports.exit_status(verdicts))


def _grade(folder: Folder, files: tuple[str, ...], settings: Settings) -> Iterator[Report]:
    """In the files' order, on every core."""
    kind = folder.about.kind
    with Sandbox() as sandbox, progress_line("Grading") as progress:
        runtime = bundled.runtime(settings, sandbox)
        try:
            if kind == Kind.CODE:
                sandbox.warm(frozenset())  # it starts while this process imports NumPy
            built = kinds.load(kind, bundled.build(folder, settings, runtime))
        except SandboxUnavailable as error:
            yield from [_unread(Verdict.FAULT, str(error))] * len(files)
            return
        if kind == Kind.WRITTEN:
            _fetch_models(runtime.models, progress)

        def grade(file: str) -> Report:
            try:
                answer = Answer(answers.read_path(kind, Path(file), getattr(built, "function", "")))
            except ValueError as error:
                return _unread(Verdict.ERROR, str(error))
            for _ in range(FAULT_TRIES):
                try:
                    return kinds.grade(kind, built, answer, runtime)
                except Exception:
                    traceback.print_exc()
            return _unread(Verdict.FAULT, "Grading failed on our side.")

        with ThreadPoolExecutor(CORES + 1) as threads:
            for done, report in enumerate(threads.map(grade, files), start=1):
                progress("", 0)
                yield report
                progress(f"{done} of {len(files)}", done / len(files))


def _fetch_models(folder: Path, progress: Progress) -> None:
    from grader import written

    try:
        written.prepare(folder, progress)
    except written.ModelUnavailable as error:
        click.echo(error, err=True)  # the answers are then left pending


def _unread(verdict: Verdict, message: str) -> Report:
    return Report(verdict=verdict, score=0.0, message=message, spends_attempt=False)
