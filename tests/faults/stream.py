"""A class that keeps submitting over HTTP, and repeats each request until it is acknowledged."""

import itertools
import threading
from contextlib import suppress

import httpx

from tests.fixtures.daemons import until

RIGHT = "def sqdist(X, C):\n    return ((X[:, None] - C) ** 2).sum(axis=2)\n"
WRONG = "def sqdist(X, C):\n    return ((X[:, None] - C) ** 2).sum(axis=2) ** 0.5\n"
SENDERS = 12
BACKLOG = 50


def headers_of(client):
    """Those with which any HTTP client acts as a test client's user."""
    token = client.get("/session").json["token"]
    cookie = client.get_cookie("centroid").value
    return {"Cookie": f"centroid={cookie}", "X-CSRFToken": token, "Accept": "application/json"}


class Stream:
    def __init__(self, url, learners):
        self.acknowledged = {}  # the verdict that each key must get
        self.surprises = []
        self._url, self._learners = f"{url}/exercises/sqdist/submissions", learners
        self._numbers = itertools.count()
        self._finishing, self._abandoned = threading.Event(), threading.Event()
        self._threads = [threading.Thread(target=self._send) for _ in range(SENDERS)]

    def __enter__(self):
        for thread in self._threads:
            thread.start()
        return self

    def __exit__(self, failure, *_):
        self._finishing.set()
        if failure:
            self._abandoned.set()
        for thread in self._threads:
            thread.join()

    def flow(self, count):
        """Waits for this many more acknowledgements."""
        goal = len(self.acknowledged) + count
        until(lambda: len(self.acknowledged) >= goal or self.surprises, 180)
        assert not self.surprises, self.surprises

    def _send(self):
        with httpx.Client(trust_env=False, verify=False, timeout=30) as http:
            while not self._finishing.is_set():
                number = next(self._numbers)
                text, verdict = (WRONG, "wrong") if number % 20 == 0 else (RIGHT, "passed")
                body = {"text": f"{text}# marker-{number}\n", "key": f"key-{number}"}
                headers = self._learners[number % len(self._learners)]
                for _ in range(2 if number % 10 == 0 else 1):  # a double click
                    while not self._acknowledges(http, body, headers):
                        if self._abandoned.wait(0.3):
                            return
                self.acknowledged[body["key"]] = verdict

    def _acknowledges(self, http, body, headers):
        with suppress(httpx.TransportError):
            response = http.post(self._url, json=body, headers=headers)
            if response.status_code not in {200, 503}:
                self.surprises.append((response.status_code, response.text))
            # The deadline is for recovering, so the stream must not outrun the grader for good.
            elif response.json().get("position", 0) > BACKLOG:
                self._finishing.wait(1)
            return response.status_code != 503
