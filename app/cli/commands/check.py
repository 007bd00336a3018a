import sys
from pathlib import Path

import click

from app import bundled
from app.authoring.folders import below
from app.cli import Fault
from app.cli.progress import progress_line
from app.cli.reports import echo_findings
from app.settings import Settings
from grader import kinds
from grader.folder import BrokenExercise, Folder
from grader.kinds import Finding, Runtime
from grader.sandbox import Sandbox, SandboxFault, SandboxUnavailable


@click.command()
@click.argument("folders", nargs=-1, type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--verbose", "-v", is_flag=True, help="Also list the checks that pass.")
def command(folders: tuple[Path, ...], verbose: bool) -> None:
    """Validate exercises: those in FOLDERS, or the bundled course.

    Exits with 0 if all could be published, 1 if not, 2 on bad usage and 3 on a fault.
    """
    try:
        found = [below(folder) for folder in folders or [bundled.COURSE]]
    except BrokenExercise as error:
        raise click.UsageError(str(error)) from error
    # What is in one folder is published together.
    paths = {path: together for together in found for path in together}
    broken = 0
    with Sandbox() as sandbox:
        runtime = bundled.runtime(Settings.from_environment(), sandbox)
        for path, together in paths.items():
            findings = _check(path, runtime) + [
                Finding(False, f"{other} has the same name. Rename one of the two.")
                for other in together
                if other.name == path.name and other != path
            ]
            broken += any(finding.blocks for finding in findings)
            echo_findings(path.name, findings, verbose=verbose)
    click.echo(f"{len(paths) - broken} of {len(paths)} can be published.")
    sys.exit(1 if broken else 0)


def _check(path: Path, runtime: Runtime) -> list[Finding]:
    try:
        with progress_line(path.name) as progress:
            folder = Folder.read(path)
            built = kinds.load(folder.about.kind, kinds.build(folder, runtime))
            return kinds.validate(folder, built, runtime, progress)
    except BrokenExercise as error:
        return [Finding(False, str(error))]
    except (SandboxFault, SandboxUnavailable) as error:
        raise Fault(str(error)) from error
