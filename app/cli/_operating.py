"""What the subcommands that open the database need."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click
import sqlalchemy as sa

from app import database
from app.cli._common import progress_line
from app.operations import logs
from app.schema import Unusable
from app.settings import BadSetting, Settings
from grader.kinds import Progress

PROGRESS_SECONDS = 2


def place_of(settings: Settings) -> str:
    """Where the database is, without its password."""
    url = database.url_of(settings)
    if settings.database_url:
        return url.set(drivername="postgresql", query={}).render_as_string()
    return str(url.database)


@contextmanager
def explaining_failures(settings: Settings) -> Iterator[None]:
    """Turns what an operator can put right into a message, with no traceback."""
    try:
        yield
    except (BadSetting, Unusable) as error:
        raise click.ClickException(str(error)) from error
    except sa.exc.DBAPIError as error:
        variable = "CENTROID_DATABASE_URL" if settings.database_url else "CENTROID_DATA"
        raise click.ClickException(
            f"Cannot use the database {place_of(settings)} (set by {variable}).\n"
            + logs.describe(error)
        ) from error
    except OSError as error:
        raise click.ClickException(
            f"{error.strerror}: {error.filename or settings.data}"
        ) from error


def require_database(settings: Settings) -> None:
    """A forgotten variable must not quietly make a new, empty database."""
    if not settings.database_url and not Path(place_of(settings)).exists():
        raise BadSetting(
            f"There is no database at {place_of(settings)}. "
            "Set CENTROID_DATABASE_URL or CENTROID_DATA as it is set for the server."
        )


@contextmanager
def progress_report(label: str) -> Iterator[Progress]:
    """One changing line on a terminal. In a log, a line now and then if the work is slow."""
    last = time.monotonic()

    def log(step: str, share: float) -> None:
        nonlocal last
        if time.monotonic() - last > PROGRESS_SECONDS:
            last = time.monotonic()
            click.echo(f"{label} {share:4.0%} {step}", err=True)

    with progress_line(label) as show:
        yield show if sys.stderr.isatty() else log
