from pathlib import Path

import click

from app.cli._common import read_settings
from app.cli._operating import explaining_failures, progress_report, require_database
from app.factory import create_app
from app.models.base import now
from app.operations import backups


@click.command()
@click.argument("target", type=click.Path(path_type=Path), default=".")
def command(target: Path) -> None:
    """Copy the whole database to a zip file, while the server runs.

    TARGET is the new file, or a folder in which to put one named after the time.
    """
    settings = read_settings()
    file = target / f"centroid-{now():%Y%m%d-%H%M%S}.zip" if target.is_dir() else target
    if file.exists():
        raise click.UsageError(f"{file} exists already. Choose another name.")
    with explaining_failures(settings):
        require_database(settings)
        with create_app(settings).app_context(), progress_report("Backing up") as progress:
            manifest = backups.write(file, progress)
    click.echo(f"Wrote {manifest.rows:,} rows to {file}. It holds the secret key: keep it private.")
