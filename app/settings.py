"""Configuration, which comes from `CENTROID_*` environment variables and nowhere else."""

import difflib
import os
import re
from collections.abc import Iterable
from dataclasses import dataclass, field, fields, replace
from ipaddress import ip_address
from pathlib import Path
from typing import Annotated, Self
from urllib.parse import urlsplit

import msgspec
import platformdirs

PREFIX = "CENTROID_"
LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")
CORES = os.process_cpu_count() or 1
"""Those that this process may use, which in a container can be few of the machine's."""


class BadSetting(Exception):
    """The message names the variable and what it should hold."""


@dataclass(frozen=True)
class Settings:
    data: Path = field(default_factory=lambda: platformdirs.user_data_path("centroid"))
    cache: Path = field(default_factory=lambda: platformdirs.user_cache_path("centroid"))
    """Holds only what can be made again: built exercises and downloaded models."""
    models: Path | None = None
    host: str = "127.0.0.1"
    port: Annotated[int, msgspec.Meta(ge=1, le=65535)] = 8000
    url: str = ""
    """The address that users type, when it is not `host` and `port`."""
    proxies: Annotated[int, msgspec.Meta(ge=0)] = 0
    """How many reverse proxies in front of the server may be believed."""
    guests: bool | None = None
    registration: bool | None = None
    secret_key: Annotated[str, msgspec.Meta(min_length=32)] = field(default="", repr=False)
    database_url: str = field(default="", repr=False)
    broker_url: str = field(default="", repr=False)
    smtp_url: str = field(default="", repr=False)
    mail_from: str = ""
    metrics_token: str = field(default="", repr=False)
    web_workers: Annotated[int, msgspec.Meta(ge=1)] = 1

    @classmethod
    def from_environment(cls) -> Self:
        given = {
            name.removeprefix(PREFIX).lower(): value.strip()
            for name, value in os.environ.items()
            if name.startswith(PREFIX) and value.strip()
        }
        _refuse_misspellings(given)
        try:
            settings = msgspec.convert(given, cls, strict=False, dec_hook=_folder)
        except msgspec.ValidationError as error:
            problem, _, name = str(error).partition(" - at `$.")
            raise BadSetting(f"{PREFIX}{name.rstrip('`').upper()}: {problem}.") from error
        _check_addresses(settings)
        host = host_in(settings.host, f"{PREFIX}HOST")
        return replace(settings, host=host, url=settings.url.lower())

    @property
    def model_folder(self) -> Path:
        return self.models or self.cache / "models"

    @property
    def address(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def base_url(self) -> str:
        return self.url.rstrip("/") or f"http://{self.address}"

    @property
    def is_public(self) -> bool:
        """Whether anybody but this machine's own users is meant to reach the server."""
        names = {self.host, urlsplit(self.base_url).hostname or ""}
        return self.proxies > 0 or not all(map(_is_loopback, names))

    @property
    def allows_guests(self) -> bool:
        return not self.is_public if self.guests is None else self.guests

    @property
    def allows_registration(self) -> bool:
        return not self.is_public if self.registration is None else self.registration


def _refuse_misspellings(given: Iterable[str]) -> None:
    """Or a slip such as `CENTROID_DATABSE_URL` would quietly leave the default in force."""
    known = [each.name for each in fields(Settings)]
    for name in given:
        if name not in known and (close := difflib.get_close_matches(name, known, 2, 0.65)):
            meant = " or ".join(PREFIX + each.upper() for each in close)
            raise BadSetting(f"There is no {PREFIX}{name.upper()}. Did you mean {meant}?")


def _folder(_: type, text: str) -> Path:
    try:
        return Path(text).expanduser().resolve()
    except RuntimeError as error:
        raise ValueError(f"Cannot tell which folder {text} is") from error


def host_in(text: str, source: str) -> str:
    """The name or IP address to listen on, in the form that sockets take."""
    host = text.strip().lower().removeprefix("[").removesuffix("]")
    if not _is_host(host):
        raise BadSetting(f"{source} should be a name or address such as 0.0.0.0, with no port.")
    return host


def is_address(text: str, plain_scheme: str, ending: str = "/?") -> bool:
    """Whether it names a server, under that scheme or its encrypted one, and then only `ending`."""
    if not re.fullmatch(f"{plain_scheme}s?://[^/?#]+{ending}", text, re.IGNORECASE):
        return False
    try:
        url = urlsplit(text)
        return _is_host(url.hostname or "") and url.port != 0
    except ValueError:
        return False


def _check_addresses(settings: Settings) -> None:
    # Werkzeug takes no request for a name with an underscore, and links must hold no password.
    if settings.url and (not is_address(settings.url, "http") or {"_", "@"} & set(settings.url)):
        raise BadSetting(
            f"{PREFIX}URL should look like https://centroid.example.edu, "
            "with no path and no underscore."
        )
    escaping = "In a password, write / as %2F, ? as %3F and # as %23."
    if settings.smtp_url and not is_address(settings.smtp_url, "smtp"):
        raise BadSetting(
            f"{PREFIX}SMTP_URL should look like smtps://me:secret@mail.example.edu. {escaping}"
        )
    if settings.broker_url and not is_address(settings.broker_url, "redis", r"(/\d*)?(\?.*)?"):
        raise BadSetting(f"{PREFIX}BROKER_URL should look like redis://host:6379/0. {escaping}")


def _is_host(name: str) -> bool:
    try:
        if ":" in name:
            return ip_address(name).version == 6
        return re.fullmatch(rb"[\w.-]+", name.encode("idna")) is not None
    except ValueError:
        return False


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
