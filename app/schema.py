"""Brings the database to the schema that this release needs."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

import migrations
from app import current
from app.database import db, is_sqlite, writers_turn
from app.models.base import now
from app.operations import secret_key

ADVISORY_LOCK = int.from_bytes(b"centroid")


class Unusable(Exception):
    """A database or backup that cannot be used. The message tells its operator why."""


def alembic_config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(Path(migrations.__file__).parent))
    return config


@cache
def revisions() -> list[str]:
    """Those that this release knows, newest first."""
    scripts = ScriptDirectory.from_config(alembic_config())
    return [script.revision for script in scripts.walk_revisions()]


def revision_of(connection: sa.Connection) -> str | None:
    return MigrationContext.configure(connection).get_current_revision()


def migrate() -> None:
    """Makes the database ready for use. Of processes that start together, one does the work."""
    with altering() as connection:
        found = revision_of(connection)
        if found != revisions()[0]:
            if found:
                check_known(found, "database")
                keep_backup(f"schema-{found}")
            upgrade(connection, "head")
    secret_key.load()


def check_known(revision: str, holder: str) -> None:
    if revision not in revisions():
        raise Unusable(
            f"This {holder} was written by a newer Centroid: its schema is {revision}, and this "
            f"release stops at {revisions()[0]}. Nothing was changed. Upgrade Centroid to open it."
        )


def upgrade(connection: sa.Connection, revision: str) -> None:
    config = alembic_config()
    config.attributes["connection"] = connection
    command.upgrade(config, revision)
    if is_sqlite() and (broken := connection.exec_driver_sql("PRAGMA foreign_key_check").first()):
        raise Unusable(f"A row of {broken[0]} refers to a missing one. Nothing was changed.")


@contextmanager
def altering() -> Iterator[sa.Connection]:
    """A transaction for changing tables, which excludes every other such transaction."""
    with writers_turn(), db.engine.connect() as connection:
        connection.detach()  # its settings must not go back to the pool
        if is_sqlite():
            # SQLite alters a table by copying it and dropping the old one, which would cascade.
            connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
            connection.exec_driver_sql("PRAGMA synchronous = FULL")
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        else:
            connection.execute(sa.select(sa.func.pg_advisory_xact_lock(ADVISORY_LOCK)))
        yield connection
        connection.commit()


def keep_backup(label: str) -> None:
    """Of the database as last committed, in the data folder, before a change that has no undo."""
    from app.operations import backups  # which restores through this module

    folder = current.settings().data / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    backups.write(folder / f"{now():%Y%m%d-%H%M%S}-{label}.zip", lambda step, share: None)
