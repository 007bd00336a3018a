"""The database connection, and the one way to write to it."""

import fcntl
import os
import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path

import sqlalchemy as sa
from flask import Flask
from flask_sqlalchemy_lite import SQLAlchemy
from sqlalchemy.dialects import postgresql, sqlite

from app.models.base import Base
from app.settings import BadSetting, Settings

db = SQLAlchemy(session_options={"expire_on_commit": False})

SQLITE_OUTAGES = (
    "SQLITE_BUSY",
    "SQLITE_CANTOPEN",
    "SQLITE_FULL",
    "SQLITE_IOERR",
    "SQLITE_READONLY",
)
# A lost connection, a standby, a deadlock, no room, a shutdown, failed input or output.
POSTGRES_OUTAGES = ("08", "25006", "40", "53", "57P", "58")


def url_of(settings: Settings) -> sa.URL:
    if not settings.database_url:
        return sa.URL.create("sqlite", database=str(settings.data / "centroid.db"))
    advice = "CENTROID_DATABASE_URL should look like postgresql://user:password@host/centroid."
    try:
        url = sa.make_url(settings.database_url)
    except sa.exc.ArgumentError, ValueError:
        raise BadSetting(advice) from None
    if url.get_backend_name() not in {"postgres", "postgresql"}:
        raise BadSetting(f"{advice} For SQLite, leave it unset.")
    return url.set(drivername="postgresql+psycopg")


def install(app: Flask, settings: Settings) -> None:
    url = url_of(settings)
    options = {
        "url": url,
        # Threads are few enough to have a connection each, and a new connection is dear.
        "pool_size": 12,
        "max_overflow": -1,
        "pool_use_lifo": True,
        "hide_parameters": True,  # or errors would put learners' code in the log
    }
    if settings.database_url:
        # Without these, a database host that vanishes would be waited for for many minutes.
        patience = {"connect_timeout": 5, "keepalives_idle": 10, "tcp_user_timeout": 20_000}
        options |= {"pool_pre_ping": True, "connect_args": patience | dict(url.query)}
    else:
        options["connect_args"] = {"timeout": 30, "isolation_level": "IMMEDIATE"}
    app.config["SQLALCHEMY_ENGINES"] = {"default": options}
    db.init_app(app)
    # The extension's teardown of async sessions would start an event loop for every request.
    app.teardown_appcontext_funcs.pop()
    app.teardown_appcontext(let_go)
    if not settings.database_url:
        if not (file := Path(str(url.database))).exists():
            file.touch(0o600)
        with app.app_context():
            sa.event.listen(db.engine, "connect", _configure_sqlite)


def let_go(_: BaseException | None = None) -> None:
    """Ends the session's use of its connection, even if the database has gone in the meantime."""
    try:
        db.session.close()
    except sa.exc.DBAPIError:
        db.session.invalidate()


def _configure_sqlite(connection: sqlite3.Connection, _: object) -> None:
    connection.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
    )


def is_sqlite() -> bool:
    return db.engine.name == "sqlite"


def is_outage(error: BaseException) -> bool:
    """Whether the database was away or full, so that the same work can succeed later."""
    if not isinstance(error, sa.exc.DBAPIError):
        return False
    if isinstance(error.orig, sqlite3.Error):
        return getattr(error.orig, "sqlite_errorname", "").startswith(SQLITE_OUTAGES)
    if state := getattr(error.orig, "sqlstate", None):
        return bool(state.startswith(POSTGRES_OUTAGES))
    return isinstance(error, sa.exc.OperationalError)  # the server never answered


@contextmanager
def writing(*rows: Base, durable: bool = True) -> Iterator[None]:
    """A transaction that commits on leaving, with `rows` freshly read and locked against others.

    A nested one joins the outer. Never grade or hash a password inside. One that is not `durable`
    does not wait for the disk, so a power cut may undo it, whole.
    """
    session = db.session
    with nullcontext() if session.info.get("writing") else _transaction(durable):
        for row in rows:
            session.flush()
            # FOR NO KEY UPDATE, which lets others insert rows that refer to this one.
            session.refresh(row, with_for_update={"key_share": True})
        yield


@contextmanager
def _transaction(durable: bool) -> Iterator[None]:
    session = db.session
    connection = session.connection()
    with writers_turn():
        session.info["writing"] = True
        try:
            _begin(connection, durable)
            yield
            session.commit()
        except BaseException:
            session.rollback()
            raise
        finally:
            session.info["writing"] = False


def _begin(connection: sa.Connection, durable: bool) -> None:
    if connection.dialect.name == "sqlite":
        if connection.info.get("durable", True) != durable:
            connection.exec_driver_sql(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
            connection.info["durable"] = durable
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    elif not durable:
        connection.exec_driver_sql("SET LOCAL synchronous_commit = off")


def insert_if_absent(model: type[Base], **values: object) -> None:
    """Of processes that add a row with the same key at once, the first decides its values."""
    insert = sqlite.insert(model) if is_sqlite() else postgresql.insert(model)
    with writing():
        db.session.execute(insert.values(values).on_conflict_do_nothing())


def writers_turn() -> AbstractContextManager[None]:
    """SQLite's own writers poll for its lock in steps of up to 100 ms. This one wakes at once."""
    return file_lock(Path(f"{db.engine.url.database}.lock")) if is_sqlite() else nullcontext()


@contextmanager
def file_lock(path: Path) -> Iterator[None]:
    """Excludes other threads and processes of this host."""
    descriptor = os.open(path, os.O_WRONLY | os.O_CREAT, 0o600)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)
