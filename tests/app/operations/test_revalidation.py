import msgspec
import pytest
import sqlalchemy as sa

from app.catalogue import versions
from app.database import db, writing
from app.jobs.registry import NotNow
from app.models.base import now
from app.models.exercises import Version
from app.models.jobs import Lane, Worker
from app.models.operations import Revalidation
from app.operations.revalidation import WrongLibraries, require_valid
from tests.faults.stream import RIGHT, WRONG

OLD = "python 3.11, numpy 1.0"


@pytest.fixture
def version(install):
    version = db.session.get_one(Version, install("sqdist").version_id)
    with writing():
        version.library_versions = OLD
    return version


def test_other_libraries_validate_once_and_then_grade(version, grading, client):
    for _ in range(2):
        assert client.follow(client.submit("sqdist", RIGHT))["verdict"] == "passed"
    assert db.session.scalars(sa.select(Revalidation.problem)).all() == [""]


def test_libraries_that_give_other_values_do_not_grade(version, runtime):
    drifted = msgspec.structs.replace(versions.built_of(version), solution=WRONG)
    with writing():
        version.built, version.fingerprint = msgspec.msgpack.encode(drifted), "drifted"
    with pytest.raises(WrongLibraries, match=OLD):
        require_valid(version, runtime)
    with writing():
        db.session.add(Worker(name="old", lane=Lane.CODE, library_versions=OLD, seen_at=now()))
    with pytest.raises(NotNow):
        require_valid(version, runtime)
