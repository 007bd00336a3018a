from pathlib import Path

import click

from app.authoring import folders, manuscripts
from app.cli.database import opened_course
from app.cli.options import course_option
from app.database import db


@click.command()
@click.argument("target", type=click.Path(path_type=Path))
@course_option
def command(target: Path, course: int) -> None:
    """Write out a course's own exercises.

    TARGET is a new folder, or a zip if it ends in .zip.
    """
    if target.exists():
        raise click.UsageError(f"{target} already exists.")
    with opened_course(course) as opened:
        own = db.session.scalars(manuscripts.of_course(opened))
        found = [manuscripts.folder_of(manuscript) for manuscript in own]
        if target.suffix.lower() == ".zip":
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(folders.zipped(found))
        else:
            for folder in found:
                folders.write(folder, target)
    click.echo(f"Exported {len(found)} to {target}.")
