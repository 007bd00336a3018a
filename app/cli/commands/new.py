from pathlib import Path

import click

from app.authoring import folders
from grader.folder import BrokenExercise, Kind


@click.command()
@click.argument("folder", type=click.Path(path_type=Path))
@click.option("--kind", type=click.Choice(list(map(str, Kind))), default="code", show_default=True)
def command(folder: Path, kind: str) -> None:
    """Make FOLDER, holding a small exercise to edit into your own."""
    if folder.exists():
        raise click.UsageError(f"{folder} already exists.")
    title = folder.name.replace("-", " ").replace("_", " ").capitalize()
    try:
        folders.write(folders.scaffold(Kind(kind), folder.name, title), folder.parent)
    except BrokenExercise as error:
        raise click.UsageError(str(error)) from error
    click.echo(f"Made {folder}. Edit its files, then run: centroid check {folder}")
