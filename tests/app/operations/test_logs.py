import logging

import pytest
import sqlalchemy as sa

from app.database import db, writing
from app.models.accounts import new_secret
from app.models.operations import Secret
from app.operations import logs
from tests.fixtures.database import both_engines


@pytest.fixture
def log(caplog):
    caplog.handler.setFormatter(logs.Discreet())
    return caplog


def test_a_failed_request_is_logged_without_its_secrets(app, log):
    app.testing = False
    app.add_url_rule("/fail/<code>", "fail", lambda code: int(f"{code} x = 1"))
    assert app.test_client().get("/fail/ABC123").status_code == 500
    assert "/fail/<code>" in log.text
    assert "ValueError" in log.text
    assert "ABC123" not in log.text


def test_tokens_and_passwords_are_dropped_from_any_record(log):
    token = new_secret()
    logging.getLogger("gunicorn.error").error("GET /password/%s redis://:hunter2@cache", token)
    assert "GET /password/… redis://…@cache" in log.text


@both_engines
def test_a_database_error_quotes_no_row(app, log):
    words = "a learner's words"
    try:
        with writing():
            db.session.execute(sa.insert(Secret).values(name=words, value=None))
    except sa.exc.IntegrityError:
        app.logger.exception("Failed")
    assert "IntegrityError" in log.text
    assert words not in log.text
