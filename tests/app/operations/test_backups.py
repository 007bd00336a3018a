import threading
from zipfile import ZipFile

import pytest
import sqlalchemy as sa
from click.testing import CliRunner
from flask import current_app

from app import schema
from app.cli import main
from app.database import db, writing
from app.jobs import workers
from app.models.accounts import User
from app.models.base import Base
from app.models.courses import Course, Membership
from app.models.jobs import Lane
from app.operations import backups
from tests.faults.stream import RIGHT
from tests.fixtures.database import ENGINES, both_engines, opened


def quietly(step, share):
    pass


def everything():
    tables = Base.metadata.sorted_tables
    return {t.name: set(map(repr, db.session.execute(t.select()))) for t in tables}


@pytest.fixture
def file(tmp_path):
    return tmp_path / "backup.zip"


@both_engines
@pytest.mark.parametrize("target", ENGINES)
def test_a_round_trip_loses_nothing(
    app, target, settings, request, install, client, make_user, file
):
    install("sqdist")
    client.submit("sqdist", f"{RIGHT}# naïve \u2028 😀\r\n")
    deleted = make_user()
    with writing():
        db.session.delete(deleted)
    before = everything()
    backups.write(file, quietly)

    postgres = target == "postgresql" and request.getfixturevalue("postgres")
    url = postgres.url(postgres.create()) if postgres else ""
    with opened(settings, data=file.parent / "restored", database_url=url):
        backups.restore(file, quietly)
        schema.migrate()
        assert everything() == before
        assert current_app.secret_key == app.secret_key
        assert make_user().id > deleted.id


@both_engines
def test_a_backup_is_of_one_moment_and_holds_up_no_writer(app, make_user, file):
    def enrol():
        with app.app_context(), writing():
            db.session.add(Membership(user=make_user(), course=Course(title="Late")))

    def meanwhile(step, share):
        thread = threading.Thread(target=enrol)
        thread.start()
        thread.join()

    tables = backups.write(file, meanwhile).tables
    assert [tables[name].rows for name in ("users", "courses", "memberships")] == [0, 0, 0]
    assert db.session.scalar(sa.select(Membership).limit(1))


@both_engines
def test_a_restore_replaces_only_when_told_and_whole_or_not_at_all(app, make_user, file):
    def usernames():
        found = set(db.session.scalars(sa.select(User.username)))
        db.session.close()
        return found

    make_user("ada")
    backups.write(file, quietly)
    make_user("bob")
    damaged = file.with_name("damaged.zip")
    content = bytearray(file.read_bytes())
    content[content.index(b"users.jsonl") + 60] ^= 0xFF
    damaged.write_bytes(content)
    with ZipFile(file) as whole, ZipFile(short := file.with_name("short.zip"), "w") as copy:
        for name in whole.namelist():
            copy.writestr(name, b"" if name == "users.jsonl" else whole.read(name))

    with pytest.raises(schema.Unusable, match="not empty"):
        backups.restore(file, quietly)
    with pytest.raises(schema.Unusable, match="damaged"):
        backups.restore(damaged, quietly, replace=True)
    with pytest.raises(schema.Unusable, match="rows, and should have"):
        backups.restore(short, quietly, replace=True)
    workers.report([Lane.CODE])
    with pytest.raises(schema.Unusable, match="running"):
        backups.restore(file, quietly, replace=True)
    workers.report([])
    assert usernames() == {"ada", "bob"}
    backups.restore(file, quietly, replace=True)
    assert usernames() == {"ada"}


def test_the_commands(app, database_url, make_user, file, tmp_path):
    def run(*arguments, data="data", url=""):
        variables = {"CENTROID_DATA": str(tmp_path / data), "CENTROID_DATABASE_URL": url}
        return CliRunner().invoke(main, list(map(str, arguments)), env=variables).output

    make_user()
    assert "no database" in run("backup", file, data="elsewhere")
    assert "Wrote 2 rows" in run("backup", file, url=database_url)
    assert file.stat().st_mode & 0o077 == 0
    assert "exists already" in run("backup", file, url=database_url)
    assert "not a Centroid backup" in run("restore", __file__, data="new")
    assert "Restored 2 rows" in run("restore", file, data="new")
    assert "no database" in run("demo", "--remove", data="elsewhere")
    assert not (tmp_path / "elsewhere").exists()
    (tmp_path / "damaged").mkdir()
    (damaged := tmp_path / "damaged/centroid.db").write_bytes(b"damaged" * 1000)
    assert f"move {damaged}* to" in run("restore", file, "--replace", data="damaged")


def test_progress_goes_by_rows(app, monkeypatch, make_user, file):
    monkeypatch.setattr(backups, "BATCH", 2)
    for _ in range(6):
        make_user()
    written, restored = [], []
    rows = backups.write(file, lambda *told: written.append(told)).rows
    db.session.close()
    backups.restore(file, lambda *told: restored.append(told), replace=True)
    first, second, _ = (share for table, share in written if table == "users")
    assert (second - first, written[-1][1]) == (pytest.approx(2 / rows), 1)
    assert restored == written
