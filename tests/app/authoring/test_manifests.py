import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.authoring.manifests import rewritten
from grader.folder import Folder

TEXT = """# Agreed with the lab
kind = "code"
title = 'One'  # short

[[code.cases]]
arguments = "1"  # the first

[[code.cases]]
arguments = "2"  # the second
"""
FOLDER = Folder("one", {"exercise.toml": TEXT.encode()})


def test_only_what_changed_is_rewritten():
    text = rewritten(FOLDER, FOLDER.manifest | {"title": "Two"}).decode()
    assert text == TEXT.replace("One", "Two")


@pytest.mark.parametrize(
    ("arguments", "kept"),
    [("2", ["second"]), ("13", ["first", "second"]), ("123", ["first", "second"])],
)
def test_comments_stay_with_their_cases(arguments, kept):
    code = {"cases": [{"arguments": each} for each in arguments], "hints": ["Look."]}
    text = rewritten(FOLDER, manifest := FOLDER.manifest | {"code": code}).decode()
    assert tomllib.loads(text) == manifest
    assert [word for word in ("first", "second") if word in text] == kept
    assert text.startswith("# Agreed")


keys = st.sampled_from(["title", "code", "cases", "arguments", "a b"])
values = st.recursive(
    st.text(max_size=5) | st.booleans() | st.integers(0, 9),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner, max_size=3),
    max_leaves=8,
)


@given(st.dictionaries(keys, values), st.sampled_from([TEXT, "broken ="]))
def test_any_settings_read_back(manifest, before):
    folder = Folder("one", {"exercise.toml": before.encode()})
    assert tomllib.loads(rewritten(folder, manifest).decode()) == manifest
