from typing import Any

import sqlalchemy as sa
from flask import request, url_for

from app.database import db


def page(rows: sa.Select[Any], paging: dict[str, int]) -> dict[str, Any]:
    """The page that `schemas.Paging` asks for, in the shape of `schemas.page_of`."""
    number, size = paging["page"], paging["size"]
    found = db.session.scalars(rows.offset((number - 1) * size).limit(size + 1)).all()
    place: dict[str, Any] = {**(request.view_args or {}), "page": number + 1, "size": size}
    following = url_for(str(request.endpoint), **place) if len(found) > size else None
    return {"items": found[:size], "next": following}
