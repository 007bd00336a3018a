import pytest

from app.settings import BadSetting, Settings


def test_variables_are_read_as_their_types(monkeypatch, tmp_path):
    for name, value in {"DATA": str(tmp_path), "PORT": "81", "GUESTS": "false"}.items():
        monkeypatch.setenv(f"CENTROID_{name}", value)
    settings = Settings.from_environment()
    assert (settings.data, settings.port, settings.allows_guests) == (tmp_path, 81, False)


@pytest.mark.parametrize("name", ["CENTROID_PORT", "CENTROID_GUESTS", "CENTROID_URL"])
def test_a_bad_variable_is_named(monkeypatch, name):
    monkeypatch.setenv(name, "perhaps")
    with pytest.raises(BadSetting, match=name):
        Settings.from_environment()
