import pytest

from grader.folder import BrokenExercise, Folder


def about(lines):
    return Folder("one", {"exercise.toml": lines.encode()}).about


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("title = “One”", "line 2.*straight quotes"),
        ("title = One", "between quotes"),
        ("title\u00a0= 'One'", "non-breaking space"),
        ("order = 1,5", "decimal point"),
        ("shuffle = True", "lower case"),
        (r'title = "$\alpha$"', "single quotes"),
        (r'title = "$\beta$"', "single quotes"),
        (r'title = "The angle $\theta$"', "single quotes"),
        (r'title = "$a \times b$"', "single quotes"),
        (r'hints = ["$\frac12$"]', "single quotes"),
        (r'title = "\u0000"', "control character"),
        ("order = " + "9" * 5000, "digits"),
        ("a = " + "[" * 5000, "nested too deeply"),
        ("a." * 50_000 + "a = 1", "nested too deeply"),
        ("#" * 500_001, "longer than"),
    ],
    ids=lambda value: value[:20],
)
def test_a_slip_in_the_manifest_is_named(line, words):
    with pytest.raises(BrokenExercise, match=words):
        about(f'kind = "lesson"\n{line}\n')


def test_latex_between_single_quotes_is_kept():
    assert about("kind = 'lesson'\ntitle = '$\\theta$'").title == r"$\theta$"


@pytest.mark.parametrize("line", ["", 'kind = "Code"', "kind = []"])
def test_the_kinds_are_listed(line):
    with pytest.raises(BrokenExercise, match='one of "code", "written"'):
        about(f'{line}\ntitle = "One"\n[code]')


def test_accents_that_macos_splits_are_joined(tmp_path):
    (path := tmp_path / "one").mkdir()
    for name in ("exercise.toml", "donne\u0301es.csv"):
        (path / name).touch()
    assert "données.csv" in Folder.read(path).files


def test_the_icon_that_macos_gives_a_folder_is_left_out(tmp_path):
    (path := tmp_path / "one").mkdir()
    for name in ("exercise.toml", "Icon\r"):
        (path / name).touch()
    assert list(Folder.read(path).files) == ["exercise.toml"]
