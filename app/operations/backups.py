"""A backup is a zip of a manifest and one JSON Lines file for each table, whatever the engine.

Tables are read as the database describes them, not as the models do. So a backup can be taken
before a migration, and an old one is restored into the schema of its day and then migrated.
"""

import io
import itertools
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile
from zlib import error as BadCompression

import msgspec
import sqlalchemy as sa

from app import schema
from app.database import db, is_sqlite
from app.jobs.queue import LEASE
from app.models.base import now
from app.models.jobs import Worker
from app.schema import Unusable
from grader.kinds import Progress

MANIFEST = "manifest.json"
BATCH = 200
LEFT_OUT = {"alembic_version", Worker.__tablename__}
COUNTERS = sa.table("sqlite_sequence", sa.column("name"), sa.column("seq"))


class Contents(msgspec.Struct, frozen=True):
    columns: list[str]
    rows: int
    last_id: int | None
    """The last ever given out, so that a deleted row's id passes to no other."""


class Manifest(msgspec.Struct, frozen=True):
    revision: str
    taken_at: datetime
    tables: dict[str, Contents]

    @property
    def rows(self) -> int:
        return sum(contents.rows for contents in self.tables.values())


@dataclass
class Tally:
    """Tells of progress by rows, since two of the tables hold nearly all of them."""

    progress: Progress
    total: int
    done: int = 0

    def add(self, table: sa.Table, rows: int) -> None:
        self.done += rows
        self.progress(table.name, self.done / max(self.total, self.done))


def write(file: Path, progress: Progress) -> Manifest:
    """Copies the database as it is at one moment, holding up no reader or writer."""
    unfinished = file.with_name(f"{file.name}.unfinished")
    unfinished.touch(0o600)
    try:
        with (
            db.engine.connect() as connection,
            ZipFile(unfinished, "w", ZIP_DEFLATED, compresslevel=3) as archive,
        ):
            connection.exec_driver_sql(
                "BEGIN" if is_sqlite() else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"
            )
            if not (revision := schema.revision_of(connection)):
                raise Unusable("This database holds nothing of Centroid's.")
            tables = _tables(connection)
            counts = (sa.select(sa.func.count()).select_from(table) for table in tables)
            tally = Tally(progress, sum(connection.scalar(count) or 0 for count in counts))
            contents = {str(t.name): _dump(t, connection, archive, tally) for t in tables}
            manifest = Manifest(revision, now(), contents)
            archive.writestr(MANIFEST, msgspec.json.encode(manifest))
        unfinished.replace(file)
    finally:
        unfinished.unlink(missing_ok=True)
    return manifest


def restore(file: Path, progress: Progress, *, replace: bool = False) -> Manifest:
    """All or nothing."""
    try:
        with ZipFile(file) as archive, schema.altering() as connection:
            manifest = msgspec.json.decode(archive.read(MANIFEST), type=Manifest)
            schema.check_known(manifest.revision, "backup")
            _empty(connection, replace)
            schema.upgrade(connection, manifest.revision)
            tally = Tally(progress, manifest.rows)
            for table in _tables(connection):
                _load(table, manifest.tables[table.name], connection, archive, tally)
            if tally.done != manifest.rows:
                raise BadZipFile(f"it has {tally.done:,} rows, and should have {manifest.rows:,}")
            schema.upgrade(connection, "head")
    except (BadZipFile, BadCompression, KeyError, msgspec.DecodeError) as error:
        raise Unusable(
            f"{file} is damaged, or is not a Centroid backup ({error}). Nothing was changed."
        ) from error
    return manifest


def _tables(connection: sa.Connection) -> list[sa.Table]:
    """Each after those that it refers to."""
    metadata = sa.MetaData()
    metadata.reflect(connection)
    return [table for table in metadata.sorted_tables if table.name not in LEFT_OUT]


def _dump(table: sa.Table, connection: sa.Connection, archive: ZipFile, tally: Tally) -> Contents:
    # JSON travels as its text, which keeps null apart from NULL.
    columns = [sa.cast(c, sa.Text) if isinstance(c.type, sa.JSON) else c for c in table.columns]
    query = sa.select(*columns).order_by(*table.primary_key).execution_options(yield_per=BATCH)
    encoder, rows = msgspec.json.Encoder(), 0
    with archive.open(f"{table.name}.jsonl", "w", force_zip64=True) as lines:
        for batch in connection.execute(query).partitions(BATCH):
            lines.write(encoder.encode_lines(map(tuple, batch)))
            rows += len(batch)
            tally.add(table, len(batch))
    return Contents([str(c.name) for c in table.columns], rows, _last_id(table, connection))


def _load(
    table: sa.Table, contents: Contents, connection: sa.Connection, archive: ZipFile, tally: Tally
) -> None:
    types: list[Any] = []
    for column in (table.columns[name] for name in contents.columns):
        if isinstance(column.type, sa.JSON):
            column.type = sa.types.NullType()
            types.append(str | None)
        else:
            types.append(column.type.python_type | None)
    decoder = msgspec.json.Decoder(tuple.__class_getitem__(tuple(types)))
    connection.execute(table.delete())  # whatever a migration may have put there
    with io.BufferedReader(archive.open(f"{table.name}.jsonl")) as lines:  # type: ignore[type-var]
        rows = (dict(zip(contents.columns, decoder.decode(line), strict=True)) for line in lines)
        while batch := list(itertools.islice(rows, BATCH)):
            connection.execute(table.insert(), batch)
            tally.add(table, len(batch))
    if contents.last_id:
        _set_last_id(table, connection, contents.last_id)


def _sequence(table: sa.Table) -> Any:
    return sa.func.pg_get_serial_sequence(table.name, "id")


def _last_id(table: sa.Table, connection: sa.Connection) -> int | None:
    if "id" not in table.columns or not isinstance(table.c.id.type, sa.Integer):
        return None
    counted: Any = (
        sa.select(COUNTERS.c.seq).where(COUNTERS.c.name == table.name)
        if is_sqlite()
        else sa.select(sa.func.pg_sequence_last_value(_sequence(table)))
    )
    last: int | None = connection.scalar(counted)
    return last or connection.scalar(sa.select(sa.func.max(table.c.id)))


def _set_last_id(table: sa.Table, connection: sa.Connection, last_id: int) -> None:
    if is_sqlite():
        connection.execute(COUNTERS.delete().where(COUNTERS.c.name == table.name))
        if table.name in _counted_tables(connection):
            connection.execute(COUNTERS.insert().values(name=table.name, seq=last_id))
    else:
        connection.execute(sa.select(sa.func.setval(_sequence(table), last_id)))


def _counted_tables(connection: sa.Connection) -> set[str]:
    query = "SELECT name FROM sqlite_master WHERE instr(sql, 'AUTOINCREMENT')"
    return set(connection.exec_driver_sql(query).scalars())


def _empty(connection: sa.Connection, replace: bool) -> None:
    metadata = sa.MetaData()
    metadata.reflect(connection)
    if not metadata.tables:
        return
    if not schema.revision_of(connection):
        raise Unusable("This database holds another program's tables. Restore into an empty one.")
    if not replace:
        raise Unusable("This database is not empty. To discard all that it holds, add --replace.")
    if connection.scalar(sa.select(Worker.name).where(Worker.seen_at > now() - LEASE).limit(1)):
        raise Unusable("Centroid is running on this database. Stop its servers and workers first.")
    schema.keep_backup("replaced")
    metadata.drop_all(connection)
