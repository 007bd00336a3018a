import json

import pytest

RIGHT = "def sqdist(X, C):\n    return ((X[:, None] - C) ** 2).sum(axis=2)\n"
ROOT = "def sqdist(X, C):\n    return np.linalg.norm(X[:, None] - C, axis=2)\n"


def lines(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_files_are_graded_in_order(centroid, tmp_path):
    notebook = {"cells": [{"cell_type": "code", "source": text} for text in ("!ls", RIGHT, "x")]}
    files = {
        "root.py": ROOT.encode(),
        "windows.py": RIGHT.replace("\n", "\r\n").encode("utf-16"),
        "right.ipynb": json.dumps(notebook).encode(),
        "picture.py": bytes(range(256)),
    }
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    result = centroid("grade", "sqdist", *files, "--json")
    records = lines(result)
    assert result.returncode == 1
    assert [each["file"] for each in records] == list(files)
    assert [each["verdict"] for each in records] == ["wrong", "passed", "passed", "error"]
    assert [each["mistake"] for each in records[:2]] == ["root_taken", None]
    hidden = [case for case in records[0]["cases"] if case["hidden"]]
    assert {key for case in hidden for key in case} == {"name", "hidden", "verdict"}
    assert centroid("grade", "sqdist", "windows.py").returncode == 0


def test_a_submission_cannot_steer_the_terminal(centroid, tmp_path):
    (tmp_path / "a.py").write_text("def sqdist(X, C):\n    raise ValueError('\\x1b]0;title\\x07')")
    output = centroid("grade", "sqdist", "a.py").stdout
    assert "ValueError" in output
    assert "\x1b" not in output


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [(["loyd", "a.py"], "Did you mean lloyd?"), (["lloyd", "b.py"], "does not exist")],
)
def test_bad_usage(centroid, tmp_path, arguments, advice):
    (tmp_path / "a.py").touch()
    result = centroid("grade", *arguments)
    assert result.returncode == 2
    assert advice in result.stderr


def test_rich_text_is_named(centroid, tmp_path):
    (tmp_path / "a.py").write_text(r"{\rtf1\ansi def sqdist(X, C): pass}")
    assert "Save it as plain text" in centroid("grade", "sqdist", "a.py").stdout


def test_a_cache_that_cannot_be_written_is_a_fault(centroid, tmp_path):
    (file := tmp_path / "a.py").write_text(RIGHT)
    result = centroid("grade", "sqdist", file, cache=file)
    assert (result.returncode, result.stderr) == (3, f"Error: Not a directory: {file}/built\n")


def test_the_list_names_every_kind_that_can_be_graded(centroid):
    listed = {each["slug"]: each["kind"] for each in lines(centroid("list", "--json"))}
    assert (listed["lloyd"], listed["interview-restarts"]) == ("code", "written")
    assert set(listed.values()) == {"code", "written", "quiz"}
