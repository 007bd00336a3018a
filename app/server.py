"""The production server: gunicorn's web workers, with the grading process beside them."""

import subprocess
import sys

from flask import Flask
from gunicorn.app.base import BaseApplication
from gunicorn.arbiter import Arbiter

from app.database import db
from app.settings import Settings

THREADS = 8


class _Web(BaseApplication):  # type: ignore[misc]
    def __init__(self, app: Flask, settings: Settings) -> None:
        self._app, self._settings = app, settings
        super().__init__()

    def load_config(self) -> None:
        options = {
            "bind": self._settings.address,
            "workers": self._settings.web_workers,
            "worker_class": "gthread",
            "threads": THREADS,
            "worker_connections": 4000,
            "keepalive": 30,
            "graceful_timeout": 10,
            "loglevel": "warning",
            "control_socket_disable": True,
        }
        for name, value in options.items():
            self.cfg.set(name, value)

    def load(self) -> Flask:
        return self._app


class _Supervisor(Arbiter):  # type: ignore[misc]
    """Looks after the grading process as gunicorn looks after its own workers."""

    _grading: "subprocess.Popen[bytes] | None" = None

    def manage_workers(self) -> None:
        super().manage_workers()
        if self._grading is None or self._grading.poll() is not None:
            # -P keeps a stray `app` folder in the working directory from being imported.
            command = [sys.executable, "-P", "-m", "app.jobs"]
            self._grading = subprocess.Popen(command, stdin=subprocess.PIPE)

    def stop(self, graceful: bool = True) -> None:
        super().stop(graceful)
        if self._grading:
            self._grading.terminate()
            self._grading.wait()


def serve(app: Flask, settings: Settings) -> None:
    with app.app_context():
        db.engine.dispose()  # a connection must not cross a fork
    _Supervisor(_Web(app, settings)).run()
