import sys
from collections.abc import Iterator
from pathlib import Path

import click

from app import bundled
from app.cli._common import progress_line, read_settings
from grader import kinds
from grader.folder import MANIFEST, BrokenExercise, Folder
from grader.kinds import Finding, Runtime
from grader.sandbox import Sandbox, SandboxFault, SandboxUnavailable


@click.command()
@click.argument("folders", nargs=-1, type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--verbose", "-v", is_flag=True, help="Also list the checks that pass.")
def command(folders: tuple[Path, ...], verbose: bool) -> None:
    """Validate the exercises in FOLDERS, or else the bundled course.

    Exits with 0 if all could be published, 1 if not, 2 on bad usage and 3 on a fault.
    """
    paths = [path for folder in folders or [bundled.COURSE] for path in exercises_in(folder)]
    broken = 0
    with Sandbox() as sandbox:
        runtime = bundled.runtime(read_settings(), sandbox)
        for path in paths:
            findings = _check(path, runtime)
            is_broken = any(finding.blocks for finding in findings)
            broken += is_broken
            state = click.style("broken", fg="red") if is_broken else click.style("ok", fg="green")
            click.echo(f"{path.name}: {state}")
            for finding in findings:
                if verbose or not finding.ok:
                    mark = "✓" if finding.ok else "note:" if finding.advisory else "✗"
                    click.echo(f"  {mark} {finding.message}")
    click.echo(f"{len(paths) - broken} of {len(paths)} can be published.")
    sys.exit(1 if broken else 0)


def exercises_in(folder: Path) -> Iterator[Path]:
    manifests = sorted(folder.resolve().rglob(MANIFEST))
    if not manifests:
        raise click.UsageError(f"There is no {MANIFEST} in {folder} or below it.")
    return (manifest.parent for manifest in manifests)


def _check(path: Path, runtime: Runtime) -> list[Finding]:
    try:
        with progress_line(path.name) as progress:
            folder = Folder.read(path)
            built = kinds.load(folder.about.kind, kinds.build(folder, runtime))
            return kinds.validate(folder, built, runtime, progress)
    except BrokenExercise as error:
        return [Finding(False, str(error))]
    except (SandboxFault, SandboxUnavailable) as error:
        click.echo(error, err=True)
        sys.exit(3)
