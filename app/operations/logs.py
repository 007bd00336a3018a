"""The log, which holds no secret and nothing that a learner wrote.

An exception's message can quote any value that the failing code had in hand. So a traceback
keeps its frames, and its message only if it is of a type known to speak of the program alone.
"""

import logging
import re
import sys
import traceback

import sqlalchemy as sa
from flask import has_request_context, request
from jinja2 import TemplateError
from werkzeug.routing import BuildError

from app.database import is_outage
from grader.sandbox import SandboxFault, SandboxUnavailable


class Loggable(Exception):
    """An error whose message is written for the operator."""


SAFE = (
    Loggable,
    AttributeError,
    BuildError,
    ImportError,
    NameError,
    OSError,
    SandboxFault,
    SandboxUnavailable,
    TemplateError,
    TypeError,
)
PASSWORD_IN_URL = re.compile(r"(?<=://)[^\s/]*@")
TOKEN = re.compile(r"(?<=[/=])[\w-]{32,}")


def describe(error: BaseException) -> str:
    """In one line."""
    name = type(error).__name__
    if isinstance(error, sa.exc.DBAPIError):
        # PostgreSQL quotes rows on later lines, and bad values on the first.
        said = "" if isinstance(error, sa.exc.DataError) else str(error.orig).partition("\n")[0]
        return f"{name}: {said}"
    if isinstance(error, SAFE) or type(error).__module__.startswith(("kombu", "redis")):
        return f"{name}: {error}"
    return name


def _trace(error: BaseException) -> str:
    if is_outage(error):
        return describe(error)  # where it struck is of no interest, many times a second
    own = "".join(traceback.format_tb(error.__traceback__)) + describe(error)
    return f"{_trace(error.__cause__)}\nwhich caused:\n{own}" if error.__cause__ else own


class Discreet(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        text = record.getMessage()
        if has_request_context() and request.url_rule and request.view_args:
            text = text.replace(request.path, request.url_rule.rule)
        if record.exc_info and (error := record.exc_info[1]):
            text += f"\n{_trace(error)}"
        text = TOKEN.sub("…", PASSWORD_IN_URL.sub("…@", text))
        return f"{self.formatTime(record)} {record.levelname} [{record.process}] {text}"


def install() -> None:
    """Sends every library's warnings and errors to the standard error stream."""
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(Discreet())
    logging.basicConfig(handlers=[handler], force=True)
    logging.getLogger("app").setLevel(logging.INFO)
    logging.raiseExceptions = False  # a full disk must not have a record printed raw instead
