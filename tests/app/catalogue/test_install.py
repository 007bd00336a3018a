import shutil

import pytest
import sqlalchemy as sa

from app import bundled
from app.bundled import COURSE
from app.catalogue import install as loading
from app.catalogue import listing, versions
from app.database import db, writing
from app.models.base import now
from app.models.courses import Course
from app.models.exercises import Version
from app.operations import export
from tests.fixtures.courses import DAY
from tests.fixtures.grades import scored

SLUG = "interview-restarts"


@pytest.fixture
def upgrade(monkeypatch, tmp_path):
    """Rewords the bundled question, as a new release might."""

    def upgrade():
        folder = shutil.copytree(bundled.paths()[SLUG], tmp_path / "course" / SLUG)
        (folder / "statement.md").write_text("Why do two runs differ?")
        monkeypatch.setattr(bundled, "COURSE", folder.parent)
        return folder.parent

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


def test_a_dropped_exercise_is_unlisted_and_its_work_stays(
    install, upgrade, runtime, learner, make_assignment, make_attempt
):
    install(SLUG)
    dropped = install("interview-scaling")
    work = make_assignment(dropped, due_at=now() - DAY)
    make_attempt(learner.user, work.items[0], 1, at=now() - 2 * DAY)
    assert learner.submit(dropped.slug, "Scale them first.").status_code == 200
    release = upgrade()
    loading.install(runtime, lambda *_: None)
    assert [each.exercise.slug for each in listing.entries(learner.user)] == [SLUG]
    assert scored(learner.user, work.items[0]).score == 1
    assert learner.get(f"/exercises/{dropped.slug}?context={work.context}").status_code == 200
    assert export.of(learner.user)["submissions"][1]["text"] == "Scale them first."

    shutil.copytree(next(COURSE.rglob(dropped.slug)), release / dropped.slug)
    bundled._paths_below.cache_clear()
    loading.install(runtime, lambda *_: None)
    assert len(listing.entries(learner.user)) == 2
