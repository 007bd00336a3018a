"""Calling a Centroid server's API."""

import time
from collections.abc import Callable
from typing import Any, TypeVar

import click
import httpx

F = TypeVar("F", bound=Callable[..., Any])

PATIENCE_SECONDS = 90
"""Longer than the minute over which rates are limited."""


class Refusal(click.ClickException):
    exit_code = 2


class Outage(click.ClickException):
    exit_code = 3


def remote_options(command: F) -> F:
    server = click.option(
        "--server", envvar="CENTROID_SERVER", show_envvar=True, required=True, help="Its address."
    )
    token = click.option(
        "--token",
        envvar="CENTROID_TOKEN",
        show_envvar=True,
        required=True,
        help="From Account, API tokens.",
    )
    return server(token(command))


class Remote:
    def __init__(self, server: str, token: str) -> None:
        if not server.startswith(("http://", "https://")):
            raise Refusal("The server's address should look like https://centroid.example.edu.")
        self._client = httpx.Client(
            base_url=f"{server.rstrip('/')}/api/v1",
            headers={b"Authorization": f"Bearer {token.strip()}".encode()},
            timeout=60,
        )
        self._has_answered = False

    def call(self, path: str, body: object = None, **query: Any) -> Any:
        """A POST if there is a body. Every call here is safe to repeat, and is, in an outage."""
        give_up = time.monotonic() + (PATIENCE_SECONDS if self._has_answered else 0)
        while True:
            try:
                method = "GET" if body is None else "POST"
                response = self._client.request(method, path, json=body, params=query)
                trouble = self._trouble(response)
            except httpx.TransportError as error:
                trouble = f"Cannot reach {self._client.base_url.host}: {error}"
            if not trouble:
                self._has_answered = True
                return response.json()
            if time.monotonic() > give_up:
                raise Outage(trouble)
            time.sleep(1)

    def _trouble(self, response: httpx.Response) -> str:
        """What is wrong for the moment. Raises if trying again cannot help."""
        is_ours = response.headers.get("Content-Type") == "application/json"
        if is_ours and response.is_success:
            return ""
        message = f"The server answered {response.status_code}. Is the address right?"
        if is_ours:
            message = " ".join(str(part) for part in response.json().values() if part)
        if response.status_code in {429, 502, 503, 504}:
            return message
        raise Outage(message) if response.is_server_error else Refusal(message)
