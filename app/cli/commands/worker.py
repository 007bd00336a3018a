import click

from app import schema
from app.cli.database import explaining_failures, require_database
from app.factory import create_app
from app.jobs import broker, process
from app.models.jobs import Lane
from app.operations import logs
from app.settings import Settings
from grader.sandbox import unavailable_reason


@click.command()
@click.option(
    "--lane",
    type=click.Choice([lane.value for lane in Lane]),
    help="Only run code, or only mark text.  [default: both]",
)
def command(lane: str | None) -> None:
    """Grade for servers that have a broker, on any number of hosts."""
    logs.install()
    settings = Settings.from_environment()
    lanes = [Lane(lane)] if lane else list(Lane)
    if not settings.broker_url:
        raise click.UsageError(
            "Set CENTROID_BROKER_URL, here and for the server. "
            "Without a broker, `centroid serve` does its own grading."
        )
    if Lane.CODE in lanes and (reason := unavailable_reason()):
        raise click.ClickException(f"{reason}\nThis host can still mark text, with --lane text.")
    with explaining_failures(settings):
        broker.warn_if_away(settings.broker_url)
        require_database(settings)
        app = create_app(settings)
        with app.app_context():
            schema.migrate()
    process.work(app, lanes)
