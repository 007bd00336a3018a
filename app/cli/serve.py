from dataclasses import replace

import click

from app import bundled, schema, server
from app.accounts import links
from app.catalogue.install import install
from app.cli._common import progress_line, read_settings
from app.factory import create_app
from grader.sandbox import Sandbox, unavailable_reason


@click.command()
@click.option("--host", help="The address to listen on.  [default: 127.0.0.1]")
@click.option("--port", type=click.IntRange(1, 65535), help="[default: 8000]")
def command(host: str | None, port: int | None) -> None:
    """Migrate the database, load the bundled course and serve."""
    settings = read_settings()
    settings = replace(settings, host=host or settings.host, port=port or settings.port)
    if reason := unavailable_reason():
        click.echo(f"{reason}\nServing only what runs nobody's code.", err=True)
    app = create_app(settings)
    with app.app_context():
        schema.migrate()
        with Sandbox() as sandbox, progress_line("Loading the course") as progress:
            install(bundled.runtime(settings, sandbox), progress)
        token = links.first_admin_token()
    click.echo(f"Centroid is at {settings.base_url} (data in {settings.data})")
    if token:
        click.echo(f"To become its first administrator, open {settings.base_url}/welcome/{token}")
    server.serve(app, settings)
