"""The filters and globals that every template can use."""

from datetime import datetime
from pathlib import Path

from flask import Flask, current_app, url_for
from markupsafe import Markup

from app import current, markup
from app.plots import draw
from grader.report import percent

YEAR = 365 * 24 * 3600


def install(app: Flask) -> None:
    app.config["SEND_FILE_MAX_AGE_DEFAULT"] = YEAR
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.globals.update(asset=asset, draw=draw, settings=current.settings)
    app.jinja_env.filters.update(
        markdown=markup.markdown,
        inline_markdown=markup.inline_markdown,
        highlight=markup.highlight,
        message=markup.message,
        percent=percent,
        moment=moment,
    )


def asset(name: str) -> str:
    """The address of a bundled file, which changes with it so that browsers can keep it."""
    file = Path(current_app.root_path, "static", "built", name)
    return url_for("static", filename=f"built/{name}", v=int(file.stat().st_mtime))


def moment(time: datetime) -> Markup:
    """A time, which the browser rewrites in the reader's own zone."""
    return Markup('<time datetime="{}" data-local>{}</time>').format(
        time.isoformat(), f"{time:%d %b %Y, %H:%M %Z}"
    )
