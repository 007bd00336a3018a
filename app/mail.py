"""Sending email. It can take seconds, so call it from a task and never from a request."""

import smtplib
import ssl
from email.message import EmailMessage
from email.utils import formatdate, make_msgid
from urllib.parse import unquote, urlsplit

from app import current
from app.settings import LOOPBACK_NAMES

TIMEOUT = 10


def is_configured() -> bool:
    return bool(current.settings().smtp_url)


def send(to: str, subject: str, text: str) -> None:
    """Raises `OSError`, of which SMTP's errors are a kind, if the server does not take it."""
    settings = current.settings()
    host = urlsplit(settings.base_url).hostname
    message = EmailMessage()
    message["From"] = settings.mail_from or f"Centroid <centroid@{host}>"
    message["To"], message["Subject"] = to, " ".join(subject.split())
    message["Date"], message["Message-ID"] = formatdate(), make_msgid(domain=host)
    message.set_content(text, cte="quoted-printable")

    server, context = urlsplit(settings.smtp_url), ssl.create_default_context()
    name = server.hostname or ""
    if server.scheme == "smtps":
        smtp: smtplib.SMTP = smtplib.SMTP_SSL(
            name, server.port or 465, host, timeout=TIMEOUT, context=context
        )
    else:
        smtp = smtplib.SMTP(name, server.port or 587, host, TIMEOUT)
    with smtp:
        # Our mail holds links that are as good as passwords, so it leaves this machine encrypted.
        if server.scheme != "smtps" and name not in LOOPBACK_NAMES:
            smtp.starttls(context=context)
        if server.username:
            smtp.login(unquote(server.username), unquote(server.password or ""))
        smtp.send_message(message, to_addrs=[to])
