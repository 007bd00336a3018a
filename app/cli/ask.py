from pathlib import Path

import click

from app import bundled
from app.cli._common import read_settings
from grader import kinds
from grader.folder import BrokenExercise, Folder, Kind
from grader.sandbox import Sandbox, SandboxUnavailable


@click.command()
@click.argument("slug")
def command(slug: str) -> None:
    """Show the quiz question SLUG, or the one in that folder, as `centroid grade` asks it."""
    settings = read_settings()
    try:
        folder = Folder.read(bundled.paths().get(slug, Path(slug)))
        if folder.about.kind != Kind.QUIZ:
            raise BrokenExercise(f"{slug} is not a quiz question.")
        with Sandbox() as sandbox:
            stored = bundled.build(folder, settings, bundled.runtime(settings, sandbox))
    except (BrokenExercise, SandboxUnavailable) as error:
        raise click.UsageError(str(error)) from error
    click.echo(kinds.load(Kind.QUIZ, stored).ask(0).as_text())
