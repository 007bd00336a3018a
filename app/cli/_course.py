"""Opening one course of this host's database."""

from collections.abc import Iterator
from contextlib import contextmanager

import click

from app import schema
from app.cli._common import read_settings
from app.cli._operating import explaining_failures, require_database
from app.database import db
from app.errors import Refused
from app.factory import create_app
from app.models.courses import Course
from grader.folder import BrokenExercise


@contextmanager
def opened_course(course_id: int) -> Iterator[Course]:
    settings = read_settings()
    with explaining_failures(settings):
        require_database(settings)
        with create_app(settings).app_context():
            schema.migrate()
            if not (course := db.session.get(Course, course_id)):
                raise click.UsageError(f"There is no course {course_id}.")
            try:
                yield course
            except BrokenExercise as error:
                raise click.ClickException(str(error)) from error
            except Refused as error:
                raise click.ClickException(str(error.description)) from error
