import dataclasses
import ssl
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from app import mail
from tests.fixtures.daemons import certify, free_port

ELSEWHERE = "127.0.0.2"
"""On this machine, but not by a name for which encryption is waived."""

pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data")


@pytest.fixture
def relay(app, tmp_path, monkeypatch):
    """Starts a mail server and points the settings at it. Gives the list of what it receives."""
    received = []

    async def receive(server, session, envelope):
        encrypted = server.transport.get_extra_info("ssl_object") is not None
        received.append((encrypted, session.auth_data, envelope.rcpt_tos))
        return "250 OK"

    def sign_in(server, session, envelope, mechanism, given):
        return AuthResult(success=True, auth_data=tuple(given))

    def relay(scheme, certified=ELSEWHERE, encrypts=True):
        certificate, key = certify(tmp_path, certified)
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        context.load_cert_chain(certificate, key)
        tls = {"ssl_context" if scheme == "smtps" else "tls_context": context} if encrypts else {}
        server = Controller(
            SimpleNamespace(handle_DATA=receive),
            ELSEWHERE,
            free_port(),
            authenticator=sign_in,
            auth_require_tls=False,
            **tls,
        )
        server.start()
        servers.callback(server.stop)
        url = f"{scheme}://me%40x.org:p%2Fw%3A1@{ELSEWHERE}:{server.port}"
        app.config["SETTINGS"] = dataclasses.replace(app.config["SETTINGS"], smtp_url=url)
        return received

    with ExitStack() as servers:
        yield relay


@pytest.mark.parametrize("scheme", ["smtp", "smtps"])
def test_mail_leaves_encrypted_and_signed_in(relay, scheme):
    received = relay(scheme)
    mail.send("ada@x.org", "Hello", "A link")
    assert received == [(True, (b"me@x.org", b"p/w:1"), ["ada@x.org"])]


@pytest.mark.parametrize(
    ("scheme", "flaw", "words"),
    [
        ("smtp", {"encrypts": False}, "STARTTLS"),
        ("smtp", {"certified": "127.0.0.3"}, "mismatch"),
        ("smtps", {"certified": "127.0.0.3"}, "mismatch"),
    ],
)
def test_nothing_goes_to_a_server_that_cannot_prove_its_name(relay, scheme, flaw, words):
    received = relay(scheme, **flaw)
    with pytest.raises(OSError, match=words):
        mail.send("ada@x.org", "Hello", "A link")
    assert received == []
