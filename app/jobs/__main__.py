"""The grading process that `centroid serve` keeps beside the web workers."""

import os
import signal
import sys
import threading

from app import bundled
from app.factory import create_app
from app.jobs.dispatcher import Dispatcher
from app.settings import Settings
from grader.sandbox import Sandbox, unavailable_reason


def main() -> None:
    settings = Settings.from_environment()
    with Sandbox() as sandbox:
        if not unavailable_reason():
            sandbox.warm(frozenset())
        dispatcher = Dispatcher(create_app(settings), bundled.runtime(settings, sandbox))
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, lambda *_: dispatcher.stop())

        def stop_with_server() -> None:
            # The server holds the other end of this pipe, however it comes to die.
            os.read(sys.stdin.fileno(), 1)
            dispatcher.stop()

        threading.Thread(target=stop_with_server, daemon=True).start()
        dispatcher.run()


main()
