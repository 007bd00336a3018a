"""Refusals, and how errors reach a person or a script."""

from flask import Flask, current_app, jsonify, render_template, request
from flask.typing import ResponseReturnValue
from flask_limiter import RateLimitExceeded
from flask_wtf.csrf import CSRFError
from sqlalchemy.exc import OperationalError
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge, SecurityError

from app.database import let_go
from app.operations import logs

PLAIN_WORDS = {
    403: "Your account is not allowed to do that.",
    404: "There is nothing at this address, or it is not open to you now.",
    500: "Something went wrong on our side. Nothing you had saved is lost.",
}


class Refused(HTTPException):
    """A request that cannot be met. The message says why, in words fit for the user."""

    def __init__(self, message: str, code: int = 400) -> None:
        super().__init__(message)
        self.code = code


def too_large(max_bytes: int) -> Refused:
    return Refused(f"That is too large to send: the limit is {max_bytes // 2**20} MB.", 413)


def wants_json() -> bool:
    return request.path.startswith("/api/") or request.accept_mimetypes.best == "application/json"


def install(app: Flask) -> None:
    app.register_error_handler(HTTPException, _explain)
    app.register_error_handler(OperationalError, _database_down)


def _explain(error: HTTPException) -> ResponseReturnValue:
    code, message = error.code or 500, error.description
    if isinstance(error, SecurityError):
        # No page can be built for a host name that we do not answer to.
        text = "This server does not answer to that host name. Its operator can set CENTROID_URL."
        return text, code, {"Content-Type": "text/plain; charset=utf-8"}
    if isinstance(error, CSRFError):
        code, message = 401, "Your session has ended. Sign in again, or reload the page."
    elif isinstance(error, RateLimitExceeded):
        message = f"Too many requests: the limit is {message}. Wait a moment and try again."
    elif isinstance(error, RequestEntityTooLarge):
        message = too_large(request.max_content_length or 0).description
    elif message == type(error).description:
        message = PLAIN_WORDS.get(code, message)
    headers = [header for header in error.get_headers() if header[0] != "Content-Type"]
    if wants_json():
        return jsonify(message=message), code, headers
    # The error page must not need the database, which may be what failed.
    template = "error.html" if code < 500 else "outage.html"
    return render_template(template, code=code, message=message), code, headers


def _database_down(error: OperationalError) -> ResponseReturnValue:
    current_app.logger.error("The database refused a request: %s", logs.describe(error))
    let_go()
    return _explain(Refused("We cannot reach or write our database. Try again shortly.", 503))
