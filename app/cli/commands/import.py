import sys
from pathlib import Path

import click

from app import bundled
from app.authoring import folders, publishing
from app.cli.database import opened_course
from app.cli.options import course_option, replace_option
from app.cli.progress import progress_line
from app.cli.reports import echo_findings
from app.current import settings
from app.errors import Refused
from grader.folder import BrokenExercise
from grader.kinds import Finding
from grader.sandbox import Sandbox


@click.command()
@click.argument("source", type=click.Path(exists=True, path_type=Path))
@course_option
@replace_option
def command(source: Path, course: int, replace: bool) -> None:
    """Publish exercises in this host's database.

    SOURCE is a folder or a zip. Exits with 1 if any is broken.
    """
    broken = False
    with opened_course(course) as opened, Sandbox() as sandbox:
        runtime = bundled.runtime(settings(), sandbox)
        for folder in folders.read(source):
            try:
                kept = publishing.receive(opened, folder, None, replace=replace)
            except (BrokenExercise, Refused) as error:
                message = getattr(error, "description", error)
                echo_findings(folder.slug, [Finding(False, str(message))])
                broken = True
                continue
            with progress_line(folder.slug) as progress:
                outcome = publishing.publish(kept, folder, kept.revision, None, runtime, progress)
            echo_findings(kept.exercise.slug, outcome.findings)
            broken |= outcome.version_id is None
    sys.exit(1 if broken else 0)
