"""The page of a long list that a request asks for."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa
from flask import request

from app.database import db


@dataclass(frozen=True)
class Page:
    """The `pager` macro takes one."""

    rows: Sequence[Any]
    total: int
    page: int
    pages: int


def of_query(query: sa.Select[*tuple[Any, ...]], size: int = 50) -> Page:
    counted = sa.select(sa.func.count()).select_from(query.order_by(None).subquery())
    total = db.session.scalar(counted) or 0
    page, pages = _asked(total, size)
    rows = db.session.execute(query.offset((page - 1) * size).limit(size)).all()
    return Page(rows, total, page, pages)


def of_list(rows: Sequence[Any], size: int = 50) -> Page:
    page, pages = _asked(len(rows), size)
    return Page(rows[(page - 1) * size : page * size], len(rows), page, pages)


def _asked(total: int, size: int) -> tuple[int, int]:
    pages = max(1, math.ceil(total / size))
    return min(max(request.args.get("page", 1, type=int), 1), pages), pages
