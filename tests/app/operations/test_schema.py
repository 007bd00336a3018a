import shutil
import stat
import subprocess
import sys

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from flask import current_app

from app import current, schema
from app.database import db, writing
from app.models.accounts import User
from app.models.base import Base
from app.models.courses import Course, Membership
from app.operations import backups
from tests.fixtures.database import both_engines, opened
from tests.fixtures.server import environment

START = """
from app import factory, schema, settings
app = factory.create_app(settings.Settings.from_environment())
print(flush=True); input()
with app.app_context():
    schema.migrate()
print(app.secret_key)
"""
LATER = """
import sqlalchemy as sa
from alembic import op
revision, down_revision = "later", {head!r}
def upgrade():
    recreate = "always" if op.get_bind().dialect.name == "sqlite" else "never"
    with op.batch_alter_table("users", recreate=recreate) as users:
        users.add_column(sa.Column("nickname", sa.Text))
"""


@both_engines
def test_the_models_and_migrations_agree(app):
    context = MigrationContext.configure(db.session.connection())
    assert compare_metadata(context, Base.metadata) == []


@both_engines
def test_processes_that_start_together_migrate_once_and_share_a_key(blank_url, tmp_path):
    options = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    hosts = [tmp_path / (str(number) if blank_url else "") for number in range(2)]
    environments = [environment(host, CENTROID_DATABASE_URL=blank_url) for host in hosts]
    starts = [
        subprocess.Popen([sys.executable, "-c", START], env=e, **options) for e in environments
    ]
    for start in starts:
        start.stdout.readline()
    for start in starts:
        start.stdin.write("\n")
    first, second = (start.communicate()[0].strip() for start in starts)
    assert len(first) == 64
    assert first == second


@both_engines
def test_a_newer_database_is_refused(app):
    with writing():
        db.session.execute(sa.text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(schema.Unusable, match=r"newer Centroid.*9999"):
        schema.migrate()


def test_a_key_that_is_set_on_one_host_becomes_everybodys(app):
    for given in ("a new key", ""):
        with opened(current.settings(), secret_key=given):
            schema.migrate()
            assert current_app.secret_key == "a new key"


@pytest.mark.parametrize("engine", ["sqlite"])
def test_a_new_sqlite_database_is_private(app, tmp_path):
    assert stat.S_IMODE((tmp_path / "data/centroid.db").stat().st_mode) == 0o600


@both_engines
def test_a_backup_is_kept_before_a_migration(app, make_user, tmp_path, monkeypatch):
    with writing():
        db.session.add(Membership(user=make_user("ada"), course=Course(title="Clustering")))
    config, head = schema.alembic_config(), schema.revisions()[0]
    scripts = shutil.copytree(config.get_main_option("script_location"), tmp_path / "migrations")
    (scripts / "versions/later.py").write_text(LATER.format(head=head))
    config.set_main_option("script_location", str(scripts))
    monkeypatch.setattr(schema, "alembic_config", lambda: config)
    monkeypatch.setattr(schema, "revisions", lambda: ["later", head])

    schema.migrate()

    assert db.session.execute(sa.text("SELECT nickname FROM users")).all() == [(None,)]
    assert db.session.scalar(sa.select(User.username).join(Membership)) == "ada"
    (backup,) = (tmp_path / "data/backups").iterdir()
    with opened(current.settings(), data=tmp_path / "other", database_url=""):
        assert backups.restore(backup, lambda *_: None).revision == head
        assert db.session.scalar(sa.select(User.username)) == "ada"
