"""The production server: gunicorn's web workers, with the grading process beside them."""

import errno
import gc
import logging
import os
import socket
import subprocess
import sys
import time
from dataclasses import replace

from flask import Flask
from gunicorn.app.base import BaseApplication
from gunicorn.arbiter import Arbiter
from gunicorn.glogging import Logger

from app.database import db
from app.settings import BadSetting, Settings

THREADS = 8
EVERY_ADDRESS = {"0.0.0.0", "::"}
PORT_PATIENCE_SECONDS = 3
MAIN_PAGES = ("base", "frame", "macros", "practice/", "coding/", "kinds/code")


class _Log(Logger):  # type: ignore[misc]
    """Leaves gunicorn's records to the handler that all others go through."""

    def setup(self, cfg: object) -> None:
        self.loglevel = logging.WARNING
        self.error_log.propagate = True


class _Web(BaseApplication):  # type: ignore[misc]
    def __init__(self, app: Flask, listener: socket.socket) -> None:
        self._app, self._descriptor = app, listener.detach()
        self.settings: Settings = app.config["SETTINGS"]
        super().__init__()

    def load_config(self) -> None:
        options = {
            "bind": f"fd://{self._descriptor}",
            "workers": self.settings.web_workers,
            "worker_class": "gthread",
            "threads": THREADS,
            "worker_connections": 4000,
            "keepalive": 30,
            "graceful_timeout": 10,
            "logger_class": _Log,
            "control_socket_disable": True,
        }
        for name, value in options.items():
            self.cfg.set(name, value)

    def load(self) -> Flask:
        return self._app


class _Supervisor(Arbiter):  # type: ignore[misc]
    """Looks after the grading process as gunicorn looks after its own workers."""

    _grading: subprocess.Popen[bytes] | None = None

    def manage_workers(self) -> None:
        super().manage_workers()
        if self._grading is None or self._grading.poll() is not None:
            # -P keeps a stray `app` folder in the working directory from being imported.
            command = [sys.executable, "-P", "-m", "app.jobs"]
            environment = os.environ | {"CENTROID_URL": self.app.settings.base_url}
            self._grading = subprocess.Popen(command, stdin=subprocess.PIPE, env=environment)

    def stop(self, graceful: bool = True) -> None:
        super().stop(graceful)
        if self._grading:
            self._grading.terminate()
            self._grading.wait()


def listen(settings: Settings) -> socket.socket:
    """Takes the port, waiting a little in case the last server is still leaving it."""
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    deadline = time.monotonic() + PORT_PATIENCE_SECONDS
    while True:
        try:
            return socket.create_server((settings.host, settings.port), family=family)
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                raise BadSetting(
                    f"Cannot listen on {settings.address}: {error.strerror}. "
                    "Choose another --host or --port."
                ) from error
            if time.monotonic() > deadline:
                raise BadSetting(
                    f"Port {settings.port} is in use, perhaps by another Centroid. "
                    "Stop that program, or choose another port with --port."
                ) from error
        time.sleep(0.1)


def is_nameless(settings: Settings) -> bool:
    return settings.host in EVERY_ADDRESS and not settings.url


def named_after_host(settings: Settings) -> Settings:
    """Links need an address that others can open, which 0.0.0.0 is not."""
    return replace(settings, url=f"http://{socket.gethostname().lower()}:{settings.port}")


def answer_to_ip_addresses(app: Flask) -> None:
    """Other names stay refused, since a hostile site can point its own name at this server."""
    app.config["ANSWERS_TO_IP_ADDRESSES"] = True


def serve(app: Flask, listener: socket.socket) -> None:
    with app.app_context():
        db.engine.dispose()  # a connection must not cross a fork
    # Once for all the workers, so that no learner's first verdict waits for it.
    for name in app.jinja_env.list_templates(filter_func=lambda name: name.startswith(MAIN_PAGES)):
        app.jinja_env.get_template(name)
    gc.collect()
    gc.freeze()  # or the collector would make each worker copy the memory that they share
    web = _Web(app, listener)
    (Arbiter if web.settings.broker_url else _Supervisor)(web).run()
