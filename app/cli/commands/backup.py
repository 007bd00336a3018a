from pathlib import Path

import click

from app.cli.database import explaining_failures, require_database
from app.cli.progress import logged_progress
from app.factory import create_app
from app.models.base import now
from app.operations import backups
from app.settings import Settings


@click.command()
@click.argument("target", type=click.Path(path_type=Path), default=".")
def command(target: Path) -> None:
    """Copy the whole database to a zip file, while the server runs.

    TARGET is the new file if it ends in .zip, or else a folder for one named after the time.
    """
    settings = Settings.from_environment()
    is_file = target.suffix.lower() == ".zip"
    file = target if is_file else target / f"centroid-{now():%Y%m%d-%H%M%S}.zip"
    if file.exists():
        raise click.UsageError(f"{file} exists already. Choose another name.")
    require_database(settings)
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with (
        explaining_failures(settings),
        create_app(settings).app_context(),
        logged_progress("Backing up") as progress,
    ):
        manifest = backups.write(file, progress)
    click.echo(f"Wrote {manifest.rows:,} rows to {file}. It holds the secret key: keep it private.")
