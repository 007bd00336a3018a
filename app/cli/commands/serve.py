from dataclasses import replace

import click

from app import bundled, schema, server
from app.accounts import links
from app.catalogue.install import install
from app.cli.database import explaining_failures, place_of
from app.cli.progress import logged_progress
from app.factory import create_app
from app.jobs import broker
from app.operations import logs
from app.settings import Settings, host_in
from grader.sandbox import Sandbox, unavailable_reason


@click.command()
@click.option("--host", help="The address to listen on.  [default: 127.0.0.1]")
@click.option("--port", type=click.IntRange(1, 65535), help="[default: 8000]")
def command(host: str | None, port: int | None) -> None:
    """Migrate the database, load the bundled course and serve."""
    logs.install()
    settings = Settings.from_environment()
    host = host_in(host, "--host") if host else settings.host
    settings = replace(settings, host=host, port=port or settings.port)
    if nameless := server.is_nameless(settings):
        settings = server.named_after_host(settings)
    with explaining_failures(settings):
        listener = server.listen(settings)
        app = create_app(settings)
        with app.app_context():
            _prepare(settings)
            token = links.first_admin_token()
    click.echo(f"Centroid is at {settings.base_url} (data in {place_of(settings)})")
    if nameless:
        server.answer_to_ip_addresses(app)
        click.echo("It answers at its IP addresses too. For any other name, set CENTROID_URL.")
    if settings.broker_url:
        click.echo("Grading is left to `centroid worker`: start at least one.")
    if token:
        click.echo(f"To become its first administrator, open {settings.base_url}/welcome/{token}")
    server.serve(app, listener)


def _prepare(settings: Settings) -> None:
    if reason := unavailable_reason():
        click.echo(f"{reason}\nServing only what runs nobody's code.", err=True)
    if settings.broker_url:
        broker.warn_if_away(settings.broker_url)
    schema.migrate()
    with Sandbox() as sandbox, logged_progress("Loading the course") as progress:
        install(bundled.runtime(settings, sandbox), progress)
