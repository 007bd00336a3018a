"""The key that signs sessions and draws quiz variants."""

import secrets

from flask import current_app
from sqlalchemy.dialects import postgresql, sqlite

from app import current
from app.database import db, is_sqlite, writing
from app.models.operations import Secret

NAME = "secret_key"


def load() -> None:
    """Gives the application the database's key. `CENTROID_SECRET_KEY` replaces that key."""
    given = current.settings().secret_key
    stored = db.session.get(Secret, NAME)
    if stored is None or given not in {"", stored.value}:
        insert = (sqlite if is_sqlite() else postgresql).insert(Secret)
        with writing():
            # Of hosts that start together, the first chooses.
            first = insert.values(name=NAME, value=secrets.token_hex(32))
            db.session.execute(first.on_conflict_do_nothing())
            stored = db.session.get_one(Secret, NAME)
            stored.value = given or stored.value
    current_app.config["SECRET_KEY"] = stored.value
    db.session.commit()
