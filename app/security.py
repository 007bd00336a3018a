"""What protects every request: the host check, CSRF tokens, rate limits, headers."""

import secrets
from datetime import timedelta
from ipaddress import ip_address
from urllib.parse import urlsplit

from flask import Flask, Response, current_app, g, request
from flask_limiter import Limiter
from flask_login import current_user
from flask_wtf import CSRFProtect
from werkzeug.exceptions import SecurityError
from werkzeug.middleware.proxy_fix import ProxyFix

from app.errors import Refused
from app.settings import LOOPBACK_NAMES, Settings

MAX_REQUEST_BYTES = 25 * 2**20
SESSION_LIFETIME = timedelta(days=30)


def _who() -> str:
    """A class can share one address, so limits count by user wherever there is one."""
    return f"user {current_user.id}" if current_user.is_authenticated else str(request.remote_addr)


csrf = CSRFProtect()
limiter = Limiter(_who)


def install(app: Flask, settings: Settings) -> None:
    own_name = urlsplit(settings.base_url).hostname or "localhost"
    app.config.update(
        HOST_NAMES={*LOOPBACK_NAMES, own_name.encode("idna").decode()},
        ANSWERS_TO_IP_ADDRESSES=False,
        MAX_CONTENT_LENGTH=MAX_REQUEST_BYTES,
        MAX_FORM_MEMORY_SIZE=MAX_REQUEST_BYTES,
        MAX_FORM_PARTS=10_000,
        PERMANENT_SESSION_LIFETIME=SESSION_LIFETIME,
        # A slow request must not put back a cookie that another tab has since replaced.
        SESSION_REFRESH_EACH_REQUEST=False,
        SESSION_COOKIE_NAME="centroid",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_COOKIE_SECURE=settings.url.startswith("https:"),
        WTF_CSRF_TIME_LIMIT=None,  # the default hour would run out in the middle of an exam
        RATELIMIT_STORAGE_URI=(
            settings.broker_url if settings.broker_url.startswith("redis") else "memory://"
        ),
        RATELIMIT_STORAGE_OPTIONS={"socket_timeout": 1, "socket_connect_timeout": 1},
        RATELIMIT_IN_MEMORY_FALLBACK_ENABLED=True,
    )
    if hops := settings.proxies:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=hops, x_proto=hops)  # type: ignore[method-assign]
    app.before_request(_check_host)
    csrf.init_app(app)
    limiter.init_app(app)
    app.before_request(_refuse_nul)
    app.after_request(_add_headers)
    app.add_template_global(style_nonce)


def _check_host() -> None:
    """Flask's own `TRUSTED_HOSTS` matches no IPv6 address, and no name with capitals."""
    try:
        name = urlsplit(f"//{request.host}").hostname or ""
        if name in current_app.config["HOST_NAMES"]:
            return
        ip_address(name)
    except ValueError:
        raise SecurityError from None
    if not current_app.config["ANSWERS_TO_IP_ADDRESSES"]:
        raise SecurityError


def _refuse_nul() -> None:
    """PostgreSQL can neither store nor search for this character."""
    fields = (value for _, value in request.values.items(multi=True))
    if any("\0" in text for text in (request.path, *fields)):
        raise Refused("Text cannot contain a NUL character.")


def style_nonce() -> str:
    """Lets the editor add its own style sheet."""
    nonce: str = g.setdefault("style_nonce", secrets.token_urlsafe(16))
    return nonce


def _add_headers(response: Response) -> Response:
    nonce = f" 'nonce-{g.style_nonce}'" if "style_nonce" in g else ""
    response.headers["Content-Security-Policy"] = (
        f"default-src 'self'; style-src 'self'{nonce}; img-src 'self' data:; object-src 'none'; "
        "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    )
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "same-origin"
    response.headers.setdefault("Cache-Control", "no-store")
    return response
