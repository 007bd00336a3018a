"""The page of a long list that a request asks for."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import sqlalchemy as sa
from flask import request

from app.database import db

SIZE = 50
MAX_PAGES = 10**6


@dataclass(frozen=True)
class Page:
    """The `pager` macro takes one."""

    rows: Sequence[Any]
    total: int
    page: int
    pages: int


def of_query(query: sa.Select[*tuple[Any, ...]], size: int = SIZE) -> Page:
    counted = sa.select(sa.func.count()).select_from(query.order_by(None).subquery())
    total = db.session.scalar(counted) or 0
    page, pages = _place(total, size)
    rows = db.session.execute(query.offset((page - 1) * size).limit(size)).all()
    return Page(rows, total, page, pages)


def of_models(query: sa.Select[Any], size: int = SIZE) -> Page:
    """For a query of one model: the rows are its objects."""
    page = of_query(query, size)
    return replace(page, rows=[row[0] for row in page.rows])


def of_list(rows: Sequence[Any], size: int = SIZE) -> Page:
    page, pages = _place(len(rows), size)
    return Page(rows[(page - 1) * size : page * size], len(rows), page, pages)


def asked(pages: int = MAX_PAGES) -> int:
    """The page's number, from 1."""
    return min(max(request.args.get("page", 1, type=int), 1), pages)


def _place(total: int, size: int) -> tuple[int, int]:
    pages = max(1, math.ceil(total / size))
    return asked(pages), pages
