"""The grading process that `centroid serve` keeps beside the web workers."""

import os
import signal
import sys
import threading

from app.database import file_lock
from app.factory import create_app
from app.jobs import process
from app.operations import logs, secret_key
from app.settings import Settings


def stop_with_server() -> None:
    # The server holds the other end of this pipe, however it comes to die.
    os.read(sys.stdin.fileno(), 1)
    os.kill(os.getpid(), signal.SIGTERM)


def main() -> None:
    logs.install()
    threading.Thread(target=stop_with_server, daemon=True).start()
    settings = Settings.from_environment()
    # A second server on the same data waits here, and takes over when the first has gone.
    with file_lock(settings.data / "grading.lock"):
        app = create_app(settings)
        with app.app_context():
            secret_key.load()
        process.work(app)


main()
