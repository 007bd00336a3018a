import pytest

from app.settings import BadSetting, Settings


def test_variables_are_read_as_their_types(monkeypatch, tmp_path):
    for name, value in {"DATA": str(tmp_path), "PORT": "81", "GUESTS": "false"}.items():
        monkeypatch.setenv(f"CENTROID_{name}", value)
    settings = Settings.from_environment()
    assert (settings.data, settings.port, settings.allows_guests) == (tmp_path, 81, False)


def test_a_file_of_settings_may_come_from_windows(monkeypatch):
    monkeypatch.setenv("CENTROID_URL", "HTTPS://Centroid.Example.edu/\r")
    assert Settings.from_environment().base_url == "https://centroid.example.edu"


@pytest.mark.parametrize(
    ("host", "url"), [("[::1]", "http://[::1]:81"), ("LocalHost", "http://localhost:81")]
)
def test_loopback_is_known_however_it_is_written(monkeypatch, host, url):
    monkeypatch.setenv("CENTROID_HOST", host)
    monkeypatch.setenv("CENTROID_PORT", "81")
    settings = Settings.from_environment()
    assert (settings.base_url, settings.is_public) == (url, False)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("SMTP_URL", "smtps://me@example.edu:four word pass phrase@mail_1"),
        ("BROKER_URL", "rediss://:Pass%2Fword@redis_1:6380/2?ssl_cert_reqs=required"),
        ("BROKER_URL", "redis://redis"),
    ],
)
def test_another_servers_address_is_kept_as_it_is(monkeypatch, name, value):
    monkeypatch.setenv(f"CENTROID_{name}", value)
    assert getattr(Settings.from_environment(), name.lower()) == value


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *((name, "perhaps") for name in ("PORT", "GUESTS", "URL", "SMTP_URL", "SECRET_KEY")),
        ("PORT", "80000"),
        ("WEB_WORKERS", "0"),
        ("URL", "https://example.edu/centroid"),
        ("SMTP_URL", "smtp://me:pass/word@mail.example.edu"),
        ("SMTP_URL", "smtp://me:12#word@mail.example.edu"),
        ("URL", "https://example.edu # ours"),
        ("URL", "https://example.edu/?course=1"),
        ("URL", "https://centroid..example.edu"),
        ("URL", "http://web_1:8000"),
        ("URL", "https://me:word@example.edu"),
        ("HOST", "localhost:8000"),
        ("HOST", "http://0.0.0.0"),
        ("BROKER_URL", "redis://:pass/word@redis.internal:6379/0"),
        ("BROKER_URL", "redis://redis.internal:port"),
        ("DATA", "~centroid-has-no-such-user"),
        ("DATABSE_URL", "postgresql://db/centroid"),
        ("DB_URL", "postgresql://db/centroid"),
        ("DATA_DIR", "/srv/centroid"),
        ("PROXY", "1"),
    ],
)
def test_a_bad_variable_is_named(monkeypatch, name, value):
    monkeypatch.setenv(f"CENTROID_{name}", value)
    with pytest.raises(BadSetting, match=f"CENTROID_{name}"):
        Settings.from_environment()


@pytest.mark.parametrize("name", ["SERVER", "TOKEN", "SERVICE_HOST", "PORT_8000_TCP"])
def test_the_variables_of_clients_and_containers_are_not_taken_for_slips(monkeypatch, name):
    before = Settings.from_environment()
    monkeypatch.setenv(f"CENTROID_{name}", "anything")
    assert Settings.from_environment() == before
