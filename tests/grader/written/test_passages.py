import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.written.passages import MAX_SENTENCE_CHARACTERS, context, sentences, windows


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("It is 0.5, e.g. here. Then stop!", ["It is 0.5, e.g. here.", "Then stop!"]),
        ("- one\r\n  * two\n\n3) three\n---", ["one", "two", "three"]),
        ("-1 is bad", ["-1 is bad"]),
    ],
)
def test_finds_sentences(answer, expected):
    assert sentences(answer) == expected


@pytest.mark.parametrize("width", [72, 80, 100])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_an_editors_line_breaks_do_not_end_sentences(width, newline):
    answer = "It is not true that the centroids are chosen at random, or that runs get stuck. " * 4
    assert sentences(newline.join(textwrap.wrap(answer, width))) == sentences(answer)


@given(st.text(st.sampled_from("ab1 .,-*\n\t"), max_size=60), st.integers(1, 20))
def test_sentences_are_short_and_in_the_learners_own_words(text, repeats):
    answer = text * repeats
    for sentence in sentences(answer):
        assert len(sentence) <= MAX_SENTENCE_CHARACTERS
        assert sentence in " ".join(answer.split())


def test_windows_are_clauses_and_their_pairs():
    assert windows("Take max(a, b), scale it and stop") == [
        "Take max(a, b), scale it and stop.",
        "Take max(a, b).",
        "scale it.",
        "and stop.",
        "Take max(a, b), scale it.",
        "scale it and stop.",
    ]


def test_context_takes_the_neighbours_that_fit():
    assert context(["far " * 50, "Before.", "This.", "After."], 2) == "Before. This. After."
