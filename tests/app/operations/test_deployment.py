import dataclasses
import re
import socket
import ssl
import subprocess
import uuid
from contextlib import suppress
from pathlib import Path

import httpx
import pytest

from app import server
from app.settings import PREFIX, Settings
from tests.faults.stream import RIGHT
from tests.fixtures.daemons import Daemon, certify, free_port, program
from tests.fixtures.server import CENTROID, Server, environment
from tests.fixtures.web import PASSWORD

ROOT = Path(__file__).parents[3]


class Nginx(Daemon):
    """The shipped configuration, with only its name, ports and paths changed."""

    def __init__(self, folder, port, upstream):
        self.log, self.plain_port = folder / "nginx.log", free_port()
        certify(folder, "127.0.0.1")
        site = (ROOT / "deploy/nginx.conf").read_text()
        for shipped, own in {
            "127.0.0.1:8000": f"127.0.0.1:{upstream}",
            "listen 80": f"listen 127.0.0.1:{self.plain_port}",
            "listen 443": f"listen 127.0.0.1:{port}",
            "/etc/letsencrypt/live/centroid.example.edu": str(folder),
            "/var/log/nginx": str(folder),
            "centroid.example.edu": "127.0.0.1",
        }.items():
            site = site.replace(shipped, own)
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        paths = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
        (folder / "nginx.conf").write_text(
            f"daemon off; master_process off; pid {folder}/nginx.pid; events {{}}\n"
            f"http {{ access_log off; {paths}\n{site} }}"
        )
        self.command = [program("nginx"), "-e", "stderr", "-c", folder / "nginx.conf"]

    def is_ready(self):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.plain_port)):
            return True


def csrf_token(page):
    return re.search(r'name="csrf-token" content="(.+?)"', page.text)[1]


def test_the_server_works_behind_nginx_with_https(tmp_path):
    url = f"https://127.0.0.1:{(port := free_port())}"
    with (
        Server(tmp_path, CENTROID_URL=url, CENTROID_PROXIES="1") as centroid,
        Nginx(tmp_path, port, centroid.port) as nginx,
        httpx.Client(
            base_url=url,
            verify=ssl.create_default_context(cafile=tmp_path / "fullchain.pem"),
            headers={"Referer": url},
            trust_env=False,
            timeout=60,
        ) as http,
    ):
        link = re.search(rf"{url}/welcome/(\S+)", centroid.log.read_text())
        form = {"username": "root", "password": PASSWORD}
        joined = http.post(link[0], data=form | {"csrf_token": csrf_token(http.get(link[0]))})
        assert "; Secure" in joined.headers["Set-Cookie"]
        assert "Strict-Transport-Security" in joined.headers
        headers = {"X-CSRFToken": csrf_token(http.get("/admin"))}
        body = {"text": RIGHT, "key": "one"}
        reply = http.post("/exercises/sqdist/submissions", json=body, headers=headers).json()
        while not reply["done"]:
            reply = http.get(reply["url"]).json()
        assert reply["verdict"] == "passed"
        plain = http.get(f"http://127.0.0.1:{nginx.plain_port}/learn")
        assert plain.headers["Location"] == "https://127.0.0.1/learn"
        http.cookies.clear()
        assert http.get("/metrics").status_code == 403
    access_log = (tmp_path / "centroid.log").read_text()
    assert "POST /welcome 302" in access_log
    assert link[1] not in access_log


@pytest.mark.parametrize(
    ("arguments", "variables", "message"),
    [
        ("serve --port {taken}", {}, "is in use"),
        ("serve", {"DATABASE_URL": "postgresql://u:hunter2@127.0.0.1:{shut}/c"}, "Cannot use the"),
        ("serve", {"DATABASE_URL": "hunter2"}, "should look like"),
        ("serve --host localhost:{shut}", {}, "--host should be"),
        ("serve", {"BROKER_URL": "redis://:hunter2/@127.0.0.1:{shut}"}, "should look like"),
        ("worker", {}, "Set CENTROID_BROKER_URL"),
        ("worker", {"BROKER_URL": "redis://:hunter2@127.0.0.1:{shut}"}, "no database"),
    ],
)
def test_a_failure_to_start_is_explained(tmp_path, arguments, variables, message):
    with socket.create_server(("127.0.0.1", 0)) as taken, socket.socket() as shut:
        shut.bind(("127.0.0.1", 0))
        ports = {"taken": taken.getsockname()[1], "shut": shut.getsockname()[1]}
        given = {PREFIX + name: value.format(**ports) for name, value in variables.items()}
        ended = subprocess.run(
            [CENTROID, *arguments.format(**ports).split()],
            env=environment(tmp_path, CENTROID_PORT=str(free_port()), **given),
            capture_output=True,
            text=True,
        )
    assert ended.returncode
    assert message in ended.stderr
    assert not re.search("Traceback|hunter2", ended.stderr)


@pytest.mark.parametrize(
    ("host", "status"),
    [("192.0.2.7:8000", 200), ("[2001:db8::1]", 200), ("localhost", 200), ("evil.example", 400)],
)
def test_a_server_with_no_name_answers_to_ip_addresses(app, host, status):
    server.answer_to_ip_addresses(app)
    assert app.test_client().get("/healthz", headers={"Host": host}).status_code == status


def test_the_server_tells_systemd_that_it_is_ready(tmp_path):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager:
        manager.bind(name := f"\0centroid-{uuid.uuid4().hex}")
        manager.settimeout(30)
        with Server(tmp_path, NOTIFY_SOCKET=f"@{name[1:]}"):
            assert b"READY=1" in manager.recv(4096).split()


def test_the_guide_names_every_setting():
    listed = re.findall(r"^\| `(CENTROID_\w+)`", (ROOT / "docs/deployment.md").read_text(), re.M)
    assert set(listed) == {PREFIX + field.name.upper() for field in dataclasses.fields(Settings)}
