from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.demo.answers import LOOKALIKES
from app.insight import winnowing
from grader.text import plain_newlines

SOLUTIONS = Path(__file__).parents[2] / "exercises/solutions"
ORIGINAL, RENAMED = LOOKALIKES


def independent(slug):
    return [file.read_text() for file in sorted((SOLUTIONS / slug).rglob("*.py"))]


def compare(sources, ignored=()):
    hashes = winnowing.hashes_of(ignored)
    return winnowing.compare({n: winnowing.fingerprints(s, hashes) for n, s in enumerate(sources)})


@pytest.mark.parametrize("slug", ["sqdist", "lloyd", "kpp_seeds", "silhouette"])
def test_separately_written_answers_are_not_paired(slug):
    assert compare(independent(slug)).matches == []


@pytest.mark.parametrize(
    "copy",
    [
        RENAMED,
        RENAMED.replace("\n", "  # mine\r\n\r\n").replace("    ", "\t"),
        RENAMED.replace("):\n", '):\n    """My own work."""\n', 1),
        RENAMED.replace("    gaps =", "    print('done', k)\n    gaps ="),
        independent("silhouette")[0] + RENAMED,
    ],
)
def test_a_disguised_copy_is_found_among_the_others(copy):
    [match] = compare([ORIGINAL, copy, *independent("lloyd")]).matches
    assert (match.first, match.second) == (0, 1)
    assert match.first_share > 0.8


def test_textbook_code_and_short_answers_say_nothing():
    short = "def sqdist(X, C):\n    return ((X[:, None] - C) ** 2).sum(axis=2)\n"
    assert compare([*LOOKALIKES, short, short], [ORIGINAL]) == winnowing.Findings([], 4)


def test_a_large_ring_of_copies_is_not_taken_for_an_idiom():
    matches = compare([ORIGINAL] * 40 + independent("lloyd")).matches
    assert [match.alike for match in matches] == [40] * 39


def test_what_many_different_answers_share_is_no_evidence():
    sources = [f"{ORIGINAL}\n{own}" for own in independent("silhouette")]
    assert compare(sources).matches == []


def test_only_the_shared_lines_are_marked():
    own = "import itertools\nwhile True: pass\n\n"
    assert winnowing.shared_lines(own + RENAMED, ORIGINAL, set()) == set(range(3, 18)) - {8}


@given(st.text("ab(). =\n\r\t'\"#\\é"))
def test_any_text_can_be_read(text):
    lines = plain_newlines(text * 9).count("\n")
    assert all(0 <= run.first_line <= run.last_line <= lines for run in winnowing.runs_of(text * 9))
