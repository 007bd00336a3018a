import pytest
import sqlalchemy as sa

from app.database import db


@pytest.mark.parametrize("engine", ["postgresql"])
def test_a_reply_survives_losing_the_database_after_its_work(app):
    @app.get("/last-words")
    def last_words():
        own = db.session.scalar(sa.text("SELECT pg_backend_pid()"))
        with db.engine.connect() as other:
            other.execute(sa.select(sa.func.pg_terminate_backend(own, 5000)))
        return "done"

    assert app.test_client().get("/last-words").text == "done"
