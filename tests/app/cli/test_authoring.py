import json

import pytest

from app import current
from app.authoring import folders
from app.catalogue import listing
from app.database import writing
from app.tokens import tokens
from grader.folder import Kind

CENTRE = "def centre(x):\n    return x - x.sum() / len(x)\n"


@pytest.fixture
def centre(centroid, tmp_path):
    centroid("new", "course/centre")
    return tmp_path / "course/centre"


def test_a_new_folder_passes_its_checks_until_it_is_broken(centroid, centre):
    assert centroid("check", "course").returncode == 0
    (centre / "starter.py").write_text(CENTRE)
    result = centroid("check", "course")
    assert result.returncode == 1
    assert "starter" in result.stdout


@pytest.mark.parametrize("target", ["new/out", "new/out.zip"])
def test_import_and_export_lose_nothing(centroid, centre, course, tmp_path, target):
    place = {"data": current.settings().data, "database_url": current.settings().database_url}
    assert centroid("import", "course", "--course", course.id, **place).returncode == 0
    assert listing.named("centre").version_id
    centroid("export", target, "--course", course.id, **place)
    assert folders.read(tmp_path / target) == folders.read(centre)


def test_two_folders_with_one_name_cannot_be_published(centroid):
    for week in ("one", "two"):
        centroid("new", f"course/{week}/quiz", "--kind", "quiz")
    result = centroid("check", "course")
    assert (result.returncode, result.stdout.count("has the same name")) == (1, 2)
    assert centroid("check", "course/one", "course/two").returncode == 0


@pytest.mark.parametrize("command", ["push", "import"])
def test_a_broken_manifest_is_named_and_stops_no_other(
    centroid, live, instructor, course, tmp_path, command
):
    for slug in "ab":
        folders.write(folders.scaffold(Kind.QUIZ, slug, "Title"), tmp_path / "course")
    (tmp_path / "course/a/exercise.toml").write_text("kind = quiz")
    place = {"data": current.settings().data, "database_url": current.settings().database_url}
    place |= {"server": live, "token": tokens.issue(instructor.user, "tests")}
    result = centroid(command, "course", "--course", course.id, **place)
    assert (result.returncode, result.stdout.splitlines()[0]) == (1, "a: broken")
    assert listing.named("b").version_id


def test_what_the_server_does_not_know_is_named(centroid, centre, live, instructor):
    remote = {"server": live, "token": tokens.issue(instructor.user, "tests")}
    for arguments, variables, words in [
        (("push", "course", "--course", 99), {}, "no course 99"),
        (("submit", "loyd", __file__), {}, "No exercise named loyd"),
        (("submit", ".", __file__), {}, "cannot name an exercise"),
        (("submit", "lloyd", __file__), {"token": "old"}, "does not know this token"),
    ]:
        result = centroid(*arguments, **remote | variables)
        assert (result.returncode, words in result.stderr) == (2, True)


def test_push_and_then_submit(centroid, centre, live, instructor, learner, course, tmp_path):
    def run_as(client, *arguments):
        return centroid(*arguments, server=live, token=tokens.issue(client.user, "tests"))

    push = ("push", "course", "--course", course.id)
    assert run_as(learner, *push).returncode == 2
    assert "centre, version 1: ok" in run_as(instructor, *push).stdout
    (centre / "statement.md").write_text("Subtract the mean.")
    assert "centre, version 2: ok" in run_as(instructor, *push).stdout
    with writing():
        listing.named("centre").listed = True
    (tmp_path / "mine.py").write_text(CENTRE)
    result = run_as(learner, "submit", "centre", "mine.py", "--json")
    assert (result.returncode, json.loads(result.stdout)["score"]) == (0, 1)


@pytest.mark.parametrize(
    ("server", "token", "words"),
    [
        ("127.0.0.1:8000", "abc", "should look like"),
        ("http://127.0.0.1:port", "abc", "should look like"),
        ("http://127.0.0.1", "“abc”", "not a token"),
    ],
)
def test_a_mistyped_server_or_token_is_named(centroid, server, token, words):
    result = centroid("submit", "sqdist", __file__, server=server, token=token)
    assert (result.returncode, words in result.stderr) == (2, True)
