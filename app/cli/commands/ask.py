import click

from app import bundled
from app.cli.slugs import folder_named
from app.settings import Settings
from grader import kinds
from grader.folder import BrokenExercise, Kind
from grader.sandbox import Sandbox, SandboxUnavailable


@click.command()
@click.argument("slug")
def command(slug: str) -> None:
    """Show a quiz question.

    SLUG is a bundled question or a folder. `centroid grade` takes the answer to what is shown.
    """
    settings = Settings.from_environment()
    try:
        folder = folder_named(slug)
        if folder.about.kind != Kind.QUIZ:
            raise BrokenExercise(f"{slug} is not a quiz question.")
        with Sandbox() as sandbox:
            stored = bundled.build(folder, settings, bundled.runtime(settings, sandbox))
    except (BrokenExercise, SandboxUnavailable) as error:
        raise click.UsageError(str(error)) from error
    click.echo(kinds.load(Kind.QUIZ, stored).ask(0).as_text())
