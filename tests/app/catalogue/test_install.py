import shutil

import pytest
import sqlalchemy as sa

from app import bundled
from app.catalogue import versions
from app.database import db, writing
from app.models.courses import Course
from app.models.exercises import Version

SLUG = "interview-restarts"


@pytest.fixture
def upgrade(monkeypatch, tmp_path):
    """Rewords the bundled question, as a new release might."""

    def upgrade():
        folder = shutil.copytree(bundled.paths()[SLUG], tmp_path / "course" / SLUG)
        (folder / "statement.md").write_text("Why do two runs differ?")
        monkeypatch.setattr(bundled, "COURSE", folder.parent)

    return upgrade


def stored():
    return db.session.scalars(sa.select(Version).order_by(Version.id)).all()


def test_loading_again_changes_nothing(install):
    install(SLUG), install(SLUG)
    assert [version.number for version in stored()] == [1]


def test_an_upgrade_adds_a_version_and_keeps_the_old(install, upgrade):
    install(SLUG)
    upgrade()
    exercise = install(SLUG)
    old, new = stored()
    assert (exercise.version_id, new.number) == (new.id, 2)
    assert versions.folder_of(new).text("statement.md") == "Why do two runs differ?"
    assert versions.folder_of(old).digest != versions.folder_of(new).digest


def test_an_upgrade_leaves_an_instructors_exercise_alone(install, upgrade):
    exercise = install(SLUG)
    with writing():
        db.session.add(course := Course(title="Clustering"))
        db.session.flush()
        exercise.course_id = course.id
    upgrade()
    install(SLUG)
    assert len(stored()) == 1
