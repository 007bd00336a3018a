from pathlib import Path

import click

from app.cli.database import explaining_failures, place_of
from app.cli.progress import logged_progress
from app.factory import create_app
from app.operations import backups
from app.settings import Settings


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--replace", is_flag=True, help="Discard what the database holds now.")
def command(file: Path, replace: bool) -> None:
    """Load a backup into an empty database, of either engine."""
    settings = Settings.from_environment()
    with (
        explaining_failures(settings),
        create_app(settings).app_context(),
        logged_progress("Restoring") as progress,
    ):
        manifest = backups.restore(file, progress, replace=replace)
    taken = f"{manifest.taken_at:%d %b %Y, %H:%M %Z}"
    click.echo(f"Restored {manifest.rows:,} rows, as of {taken}, into {place_of(settings)}.")
