"""The heart of every grading process: takes jobs from the queue and runs each on a thread.

The threads mostly wait for sandboxed children, so a few more than there are cores keep the
machine busy. A job that turns out slow stops counting against that number, while the sandbox
lowers its priority: endless loops hold up nobody else.
"""

import threading
import time
from collections import deque
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor

from flask import Flask

from app.database import is_outage
from app.jobs import queue, runner, upkeep, wake, workers
from app.jobs.registry import CHORES
from app.models.jobs import Job, Lane, Priority
from app.settings import CORES
from grader.kinds import Runtime

QUICK_JOBS = CORES + 1
MAX_JOBS = 8 * CORES
SLOW_SECONDS = 0.4
SWEEP_SECONDS = 0.5
"""How often it looks unasked, for lapsed leases, retries, and work whose signal was lost."""


class Dispatcher:
    def __init__(self, app: Flask, runtime: Runtime, lanes: Collection[Lane] = tuple(Lane)) -> None:
        self._app, self._runtime, self._lanes = app, runtime, frozenset(lanes)
        self._running: dict[Job, float] = {}  # when each started
        self._interrupted: deque[Job] = deque()  # by an outage, and not yet handed back
        self._stopping = threading.Event()
        self.bell = wake.Bell(app.config["SETTINGS"])

    def run(self) -> None:
        """Works until `stop`, then finishes the jobs in hand."""
        # On separate threads, so that a slow chore costs no lease.
        with (
            upkeep.running(self._app, {self._hold_on: queue.LEASE / 3}),
            upkeep.running(self._app, CHORES),
            ThreadPoolExecutor(MAX_JOBS + 1) as threads,
        ):
            self._dispatch(threads)
        upkeep.attempt(self._app, self._leave)

    def stop(self) -> None:
        self._stopping.set()
        self.bell.ring(Lane.CODE)

    def _dispatch(self, threads: ThreadPoolExecutor) -> None:
        hopeful: set[Lane] = set()  # the lanes that may have work
        sweep_at = 0.0
        while not self._stopping.is_set():
            if time.monotonic() >= sweep_at:
                hopeful, sweep_at = set(self._lanes), time.monotonic() + SWEEP_SECONDS
            try:
                with self._app.app_context():
                    self._hand_back()
                    hopeful = {lane for lane in hopeful if self._fill(lane, threads)}
            except Exception:
                self._app.logger.exception("Could not read the queue")
                self._stopping.wait(2 * SWEEP_SECONDS)
            pause = SLOW_SECONDS / 4 if hopeful else max(0, sweep_at - time.monotonic())
            hopeful |= self.bell.wait(pause) & self._lanes

    def _fill(self, lane: Lane, threads: ThreadPoolExecutor) -> bool:
        """Starts jobs while there is room. Says whether more may be waiting."""
        while self._has_room(lane) and not self._stopping.is_set():
            if not (job := self._claim(lane)):
                return False
            self._running[job] = time.monotonic()
            threads.submit(self._work, job)
        return True

    def _has_room(self, lane: Lane) -> bool:
        starts = [start for job, start in self._running.copy().items() if job.lane == lane]
        quick = sum(time.monotonic() - start < SLOW_SECONDS for start in starts)
        return len(starts) < (1 if lane == Lane.TEXT else MAX_JOBS) and quick < QUICK_JOBS

    def _claim(self, lane: Lane) -> Job | None:
        running = self._running.copy()
        # Background work always leaves room for a learner who is waiting.
        background = sum(job.lane == lane and job.priority > Priority.LIVE for job in running)
        lowest = Priority.REGRADE if background < CORES else Priority.LIVE
        # One suspect at a time, or a job that kills the process would take the same innocent
        # neighbours with it on every try.
        suspects = all(job.tries <= queue.SUSPECT_TRIES for job in running)
        return queue.claim(lane, lowest, suspects)

    def _work(self, job: Job) -> None:
        try:
            with self._app.app_context():
                runner.run(job, self._runtime)
        except Exception as error:
            self._app.logger.exception("Job %d could not be ended", job.id)
            if is_outage(error):
                self._interrupted.append(job)
        finally:
            del self._running[job]
            self.bell.ring(job.lane)

    def _hand_back(self) -> None:
        while self._interrupted:
            queue.postpone(self._interrupted[0])
            self._interrupted.popleft()

    def _hold_on(self) -> None:
        if running := self._running.copy():
            queue.renew([job.id for job in running])
        workers.report(self._lanes)

    def _leave(self) -> None:
        self._hand_back()
        workers.report(())
