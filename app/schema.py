"""Brings the database to the schema that this release needs."""

from pathlib import Path

from alembic import command
from alembic.config import Config

import migrations
from app.database import db, writing


def alembic_config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(Path(migrations.__file__).parent))
    return config


def migrate() -> None:
    config = alembic_config()
    with writing():
        config.attributes["connection"] = db.session.connection()
        command.upgrade(config, "head")
