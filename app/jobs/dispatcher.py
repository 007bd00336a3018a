"""The grading process: takes jobs from the queue and runs each on a thread.

The threads mostly wait for sandboxed children, so a few more than there are cores keep the
machine busy. A job that turns out slow stops counting against that number, while the sandbox
lowers its priority: endless loops hold up nobody else.
"""

import os
import select
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from flask import Flask

from app.jobs import queue, runner, upkeep, wake
from app.jobs.registry import CHORES
from app.models.jobs import Job, Lane, Priority
from grader.kinds import Runtime

CORES = os.cpu_count() or 1
QUICK_JOBS = CORES + 1
MAX_JOBS = 8 * CORES
SLOW_SECONDS = 0.4
IDLE_SECONDS = 0.5


class Dispatcher:
    def __init__(self, app: Flask, runtime: Runtime) -> None:
        self._app, self._runtime = app, runtime
        self._running: dict[Job, float] = {}  # when each started
        self._stopping = threading.Event()
        path = wake.pipe_path(app.config["SETTINGS"])
        with suppress(FileExistsError):
            os.mkfifo(path, 0o600)
        # Open for writing too, so that reading never meets the end of the file.
        self._pipe = os.open(path, os.O_RDWR | os.O_NONBLOCK)

    def run(self) -> None:
        """Works until `stop`, then finishes the jobs in hand."""
        drained = threading.Event()
        chores = {self._renew_leases: queue.LEASE / 3, **CHORES}
        keeper = threading.Thread(target=upkeep.run, args=(self._app, chores, drained))
        keeper.start()
        try:
            with ThreadPoolExecutor(MAX_JOBS + 1) as threads:
                while not self._stopping.is_set():
                    self._fill(threads)
                    self._sleep()
        finally:
            drained.set()
            keeper.join()
            os.close(self._pipe)

    def stop(self) -> None:
        self._stopping.set()
        self._nudge()

    def _fill(self, threads: ThreadPoolExecutor) -> None:
        try:
            for lane in Lane:
                while job := self._claim(lane):
                    self._running[job] = time.monotonic()
                    threads.submit(self._work, job)
        except Exception:
            self._app.logger.exception("Could not read the queue")
            self._stopping.wait(IDLE_SECONDS)

    def _claim(self, lane: Lane) -> Job | None:
        running = {job: start for job, start in self._running.copy().items() if job.lane == lane}
        quick = sum(time.monotonic() - start < SLOW_SECONDS for start in running.values())
        if len(running) >= (1 if lane == Lane.TEXT else MAX_JOBS) or quick >= QUICK_JOBS:
            return None
        # Background work always leaves room for a learner who is waiting.
        background = sum(job.priority > Priority.LIVE for job in running)
        lowest = Priority.REGRADE if background < CORES else Priority.LIVE
        with self._app.app_context():
            return queue.claim(lane, lowest, {job.owner_id for job in running if job.owner_id})

    def _work(self, job: Job) -> None:
        try:
            with self._app.app_context():
                runner.run(job, self._runtime)
        except Exception:
            self._app.logger.exception("Job %d is left to its lease", job.id)
        finally:
            del self._running[job]
            self._nudge()

    def _renew_leases(self) -> None:
        if running := self._running.copy():
            queue.renew([job.id for job in running])

    def _sleep(self) -> None:
        timeout = SLOW_SECONDS / 4 if self._running else IDLE_SECONDS
        if select.select([self._pipe], [], [], timeout)[0]:
            with suppress(BlockingIOError):
                os.read(self._pipe, 65536)

    def _nudge(self) -> None:
        with suppress(BlockingIOError):
            os.write(self._pipe, b".")
