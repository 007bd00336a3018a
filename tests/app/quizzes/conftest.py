import pytest

from app.database import db
from app.models.exercises import Version
from app.practice import rules


@pytest.fixture
def ruled(monkeypatch):
    """Gives the name of a context that has these rules."""

    def ruled(**fields):
        def context(user, exercise, number, at):
            return rules.Rules(db.session.get(Version, exercise.version_id), "test-1", **fields)

        monkeypatch.setitem(rules._contexts, "test", context)
        return "test-1"

    return ruled
