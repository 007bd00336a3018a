"""The key that signs sessions and draws quiz variants."""

import secrets

from flask import current_app

from app import current
from app.database import db, insert_if_absent, writing
from app.models.operations import Secret

NAME = "secret_key"


def load() -> None:
    """Gives the application the database's key. `CENTROID_SECRET_KEY` replaces that key."""
    given = current.settings().secret_key
    stored = db.session.get(Secret, NAME)
    if stored is None or given not in {"", stored.value}:
        insert_if_absent(Secret, name=NAME, value=secrets.token_hex(32))
        with writing():
            stored = db.session.get_one(Secret, NAME)
            stored.value = given or stored.value
    current_app.config["SECRET_KEY"] = stored.value
    db.session.commit()
