import sqlalchemy as sa
from sqlalchemy.orm import undefer

from app import schema
from app.catalogue import versions
from app.database import db
from app.jobs.registry import TASKS
from app.models.base import Base
from app.models.exercises import Version
from app.models.jobs import Job
from app.models.submissions import Grading
from app.operations import backups
from tests.fixtures.database import both_engines
from tests.fixtures.populate import FOLDER, empty_tables


def every(model):
    return db.session.scalars(sa.select(model).options(undefer("*"))).unique().all()


@both_engines
def test_a_database_of_every_release_opens_whole(app):
    files = sorted(FOLDER.glob("*.zip"))
    assert files
    for file in files:
        db.session.close()
        manifest = backups.restore(file, lambda step, share: None, replace=True)
        assert schema.revision_of(db.session.connection()) == schema.revisions()[0]
        opened = {mapper.local_table.name: len(every(mapper)) for mapper in Base.registry.mappers}
        assert opened.items() >= {name: kept.rows for name, kept in manifest.tables.items()}.items()
        assert not empty_tables(manifest)
        for grading in every(Grading):
            assert (grading.report.verdict, grading.report.score) == (
                grading.verdict,
                grading.score,
            )
        for version in every(Version):
            assert versions.folder_of(version).about.kind == version.exercise.kind
            assert versions.built_of(version)
        assert {job.task for job in every(Job)} <= TASKS.keys()
