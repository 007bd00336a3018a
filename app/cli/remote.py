"""Calling a Centroid server's API."""

import re
import time
from typing import Any

import httpx

from app.cli import BadUsage, Fault
from app.settings import is_address

API = "/api/v1"
UNKNOWN_TOKEN = "The server does not know this token. Make a new one under Account, API tokens."
PATIENCE_SECONDS = 90
"""Longer than the minute over which rates are limited."""


class Refusal(BadUsage):
    """The server's answer to a request that trying again cannot mend."""

    def __init__(self, message: str, status: int) -> None:
        super().__init__(message)
        self.status = status


class Remote:
    def __init__(self, server: str, token: str) -> None:
        server, token = server.strip().rstrip("/").removesuffix(API), token.strip()
        if not is_address(server, "http"):
            raise BadUsage("The server's address should look like https://centroid.example.edu.")
        if not re.fullmatch(r"[\w-]+", token, re.ASCII):
            raise BadUsage("That is not a token. Copy it again, with no quotes or spaces.")
        headers = {"Authorization": f"Bearer {token}"}
        self._client = httpx.Client(base_url=server + API, headers=headers, timeout=60)
        self._has_answered = False

    def call(self, path: str, body: object = None, *, missing: str = "", **query: Any) -> Any:
        """A POST if there is a body. Every call here is safe to repeat, and is, in an outage.

        `missing` is the message for a 404, since the server's own names nothing.
        """
        give_up = time.monotonic() + (PATIENCE_SECONDS if self._has_answered else 0)
        while True:
            try:
                method = "GET" if body is None else "POST"
                response = self._client.request(method, path, json=body, params=query)
                trouble = self._trouble(response, missing)
            except httpx.TransportError as error:
                trouble = f"Cannot reach {self._client.base_url.host}: {error}"
            if not trouble:
                self._has_answered = True
                return response.json()
            if time.monotonic() > give_up:
                raise Fault(trouble)
            time.sleep(1)

    def _trouble(self, response: httpx.Response, missing: str) -> str:
        """What is wrong for the moment. Raises if trying again cannot help."""
        is_ours = response.headers.get("Content-Type") == "application/json"
        if is_ours and response.is_success:
            return ""
        message = f"The server answered {response.status_code}. Is the address right?"
        if is_ours:
            said = " ".join(str(part) for part in response.json().values() if part)
            message = {401: UNKNOWN_TOKEN, 404: missing}.get(response.status_code) or said
        if response.status_code in {429, 502, 503, 504}:
            return message
        raise Fault(message) if response.is_server_error else Refusal(message, response.status_code)
