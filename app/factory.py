"""Assembles the application from its features."""

import importlib
import importlib.util
import pkgutil
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType

from apiflask import APIFlask
from flask import Flask
from werkzeug.routing import IntegerConverter, Map

from app import current, database, errors, security, templating
from app.accounts import sessions
from app.settings import Settings


class IdConverter(IntegerConverter):
    """Larger numbers overflow the database's integers, and name nothing."""

    def __init__(self, map: Map) -> None:
        super().__init__(map, max=current.MAX_ID)


def create_app(settings: Settings) -> Flask:
    settings.data.mkdir(mode=0o700, parents=True, exist_ok=True)
    # Its own documentation page would load scripts from another host.
    app = APIFlask("app", title="Centroid", version="1", docs_path=None, json_errors=False)
    app.config["SETTINGS"] = settings
    app.url_map.converters["int"] = IdConverter
    database.install(app, settings)
    sessions.install(app)
    security.install(app, settings)
    errors.install(app)
    templating.install(app)
    for views in _feature_modules("views"):
        app.register_blueprint(views.blueprint)
    list(_feature_modules("tasks"))  # importing them registers their tasks
    return app


def _feature_modules(name: str) -> Iterator[ModuleType]:
    for feature in pkgutil.iter_modules([str(Path(__file__).parent)], "app."):
        if feature.ispkg and importlib.util.find_spec(f"{feature.name}.{name}"):
            yield importlib.import_module(f"{feature.name}.{name}")
