import json

import click

from app import bundled
from app.cli.options import json_option
from grader.folder import Folder, Kind


@click.command()
@json_option
def command(as_json: bool) -> None:
    """List the bundled exercises and questions."""
    folders = [Folder.read(path) for path in bundled.paths().values()]
    folders = [folder for folder in folders if folder.about.kind != Kind.LESSON]
    folders.sort(key=lambda folder: (list(Kind).index(folder.about.kind), folder.about.order))
    width = max(len(folder.slug) for folder in folders)
    for folder in folders:
        slug, kind, title = folder.slug, folder.about.kind, folder.about.title
        row = {"slug": slug, "kind": kind, "title": title}
        click.echo(json.dumps(row) if as_json else f"{slug:{width}}  {kind:7}  {title}")
