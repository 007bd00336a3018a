"""The database connection, and the one way to write to it."""

import fcntl
import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path

import sqlalchemy as sa
from flask import Flask
from flask_sqlalchemy_lite import SQLAlchemy

from app.models.base import Base
from app.settings import Settings

db = SQLAlchemy(session_options={"expire_on_commit": False})


def url_of(settings: Settings) -> sa.URL:
    if not settings.database_url:
        return sa.URL.create("sqlite", database=str(settings.data / "centroid.db"))
    url = sa.make_url(settings.database_url)
    is_postgres = url.drivername in {"postgres", "postgresql"}
    return url.set(drivername="postgresql+psycopg") if is_postgres else url


def install(app: Flask, settings: Settings) -> None:
    url = url_of(settings)
    is_sqlite = url.get_backend_name() == "sqlite"
    app.config["SQLALCHEMY_ENGINES"] = {
        "default": {
            "url": url,
            "max_overflow": 40,
            "hide_parameters": True,  # or errors would put learners' code in the log
            "pool_pre_ping": not is_sqlite,
            "connect_args": {"timeout": 30, "isolation_level": "IMMEDIATE"} if is_sqlite else {},
        }
    }
    db.init_app(app)
    if is_sqlite:
        with app.app_context():
            sa.event.listen(db.engine, "connect", _configure_sqlite)


def _configure_sqlite(connection: sqlite3.Connection, _: object) -> None:
    connection.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
    )


@contextmanager
def writing(*rows: Base) -> Iterator[None]:
    """A transaction that commits on leaving, with `rows` freshly read and locked against others.

    A nested one joins the outer. Never grade or hash a password inside.
    """
    session = db.session
    with nullcontext() if session.info.get("writing") else _transaction():
        for row in rows:
            session.flush()
            # FOR NO KEY UPDATE, which lets others insert rows that refer to this one.
            session.refresh(row, with_for_update={"key_share": True})
        yield


@contextmanager
def _transaction() -> Iterator[None]:
    session, url = db.session, db.engine.url
    is_sqlite = url.get_backend_name() == "sqlite"
    connection = session.connection()
    # SQLite's own writers poll for the lock in steps of up to 100 ms. This one wakes at once.
    turn: AbstractContextManager[None] = (
        file_lock(Path(f"{url.database}.lock")) if is_sqlite else nullcontext()
    )
    with turn:
        session.info["writing"] = True
        try:
            if is_sqlite:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield
            session.commit()
        except BaseException:
            session.rollback()
            raise
        finally:
            session.info["writing"] = False


@contextmanager
def file_lock(path: Path) -> Iterator[None]:
    """Excludes other threads and processes of this host."""
    with path.open("ab", buffering=0) as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        yield
