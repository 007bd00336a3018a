"""Opening this host's database."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click
import sqlalchemy as sa

from app import schema
from app.database import db, url_of
from app.errors import Refused
from app.factory import create_app
from app.models.courses import Course
from app.operations import logs
from app.settings import BadSetting, Settings
from grader.folder import BrokenExercise

SQLITE_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB")


def place_of(settings: Settings) -> str:
    """Where the database is, without its password."""
    url = url_of(settings)
    if settings.database_url:
        return url.set(drivername="postgresql", query={}).render_as_string()
    return str(url.database)


@contextmanager
def explaining_failures(settings: Settings) -> Iterator[None]:
    """Turns what an operator can put right into a message, with no traceback."""
    try:
        yield
    except schema.Unusable as error:
        raise click.ClickException(str(error)) from error
    except sa.exc.DBAPIError as error:
        variable = "CENTROID_DATABASE_URL" if settings.database_url else "CENTROID_DATA"
        raise click.ClickException(
            f"Cannot use the database {place_of(settings)} (set by {variable}).\n"
            + logs.describe(error)
            + _if_damaged(error, settings)
        ) from error


def _if_damaged(error: sa.exc.DBAPIError, settings: Settings) -> str:
    """Not even `restore --replace` can open it, and it may hold work that no backup does."""
    if not getattr(error.orig, "sqlite_errorname", "").startswith(SQLITE_DAMAGE):
        return ""
    return (
        f"\nStop Centroid, move {place_of(settings)}* to another folder, and then load a backup "
        "with `centroid restore`."
    )


def require_database(settings: Settings) -> None:
    """A forgotten variable must not quietly make a new, empty database."""
    if not settings.database_url and not Path(place_of(settings)).exists():
        raise BadSetting(
            f"There is no database at {place_of(settings)}. "
            "Set CENTROID_DATABASE_URL or CENTROID_DATA as it is set for the server."
        )


@contextmanager
def opened_course(course_id: int) -> Iterator[Course]:
    settings = Settings.from_environment()
    require_database(settings)
    with explaining_failures(settings), create_app(settings).app_context():
        schema.migrate()
        if not (course := db.session.get(Course, course_id)):
            raise click.UsageError(f"There is no course {course_id}.")
        try:
            yield course
        except BrokenExercise as error:
            raise click.ClickException(str(error)) from error
        except Refused as error:
            raise click.ClickException(str(error.description)) from error
