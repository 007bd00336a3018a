"""Children that are kept between jobs. None may have run a learner's code."""

import threading

from grader.sandbox.child import Child

MOST = 8


class Kept:
    """Safe to share between threads. A child is with one of them at a time."""

    def __init__(self) -> None:
        self._resting: list[tuple[object, Child]] = []  # the longest first
        self._lock = threading.Lock()

    def take(self, key: object) -> Child | None:
        with self._lock:
            places = [i for i, (own, _) in enumerate(self._resting) if own == key]
            return self._resting.pop(places[-1])[1] if places else None

    def put(self, key: object, child: Child) -> None:
        """Closes the child instead, if it is worn."""
        if child.worn:
            child.close()
            return
        child.rest()
        with self._lock:
            self._resting.append((key, child))
        self.trim(MOST)

    def trim(self, most: int) -> None:
        with self._lock:
            while len(self._resting) > most:
                self._resting.pop(0)[1].close()
