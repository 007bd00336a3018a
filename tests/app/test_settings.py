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
    ("name", "value"),
    [
        *((name, "perhaps") for name in ("PORT", "GUESTS", "URL", "SMTP_URL", "SECRET_KEY")),
        ("PORT", "80000"),
        ("WEB_WORKERS", "0"),
        ("URL", "https://example.edu/centroid"),
        ("SMTP_URL", "smtp://me:pass/word@mail.example.edu"),
        ("DATABSE_URL", "postgresql://db/centroid"),
    ],
)
def test_a_bad_variable_is_named(monkeypatch, name, value):
    monkeypatch.setenv(f"CENTROID_{name}", value)
    with pytest.raises(BadSetting, match=f"CENTROID_{name}"):
        Settings.from_environment()
