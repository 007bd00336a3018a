"""Runs migrations on the connection that `app.schema` hands over."""

from typing import Literal

import sqlalchemy as sa
from alembic import context

from app.models.base import Base, UtcDateTime


def render_item(kind: str, item: object, _: object) -> str | Literal[False]:
    """Migrations name only SQLAlchemy's own types, so that they outlive the models."""
    if isinstance(item, UtcDateTime):
        return "sa.DateTime()"
    if isinstance(item, sa.Enum):
        return f"sa.String({item.length})"
    return False


context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=Base.metadata,
    render_as_batch=True,
    render_item=render_item,
)
with context.begin_transaction():
    context.run_migrations()
