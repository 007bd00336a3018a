import pytest

from grader.written.passages import sentences
from grader.written.wording import alternatives, statements, tidy

TERMS = "centroid mean nearest inertia local minimum update convergence".split()  # noqa: SIM905


@pytest.mark.parametrize("between", [" ", ", ", "; ", ". ", "\n", "\n- "])
def test_a_list_of_keywords_states_nothing(between):
    assert statements(sentences(between.join(TERMS))) == []


def test_a_list_cannot_hide_behind_a_sentence():
    real = "It is an algorithm that is used to group the data."
    assert statements([real, " ".join(TERMS)]) == [real]


@pytest.mark.parametrize(
    "answer",
    [
        "Standardise, drop outliers, PCA.",
        "Non-convex shapes, outliers, uneven sizes. Use DBSCAN.",
        "Bad:\n- rings\n- varying density\n- outliers\n- categories\nSwitch to: HDBSCAN, GMM",
    ],
)
def test_notes_are_statements(answer):
    assert statements(sentences(answer)) == sentences(answer)


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("centriod in local minimun", "centroid in local minimum."),
        ("the meal is zzyzx.", "the meal is zzyzx."),
        ("<0 -> **wrong**", "below 0, so wrong."),
    ],
)
def test_tidies_only_what_is_not_already_words(typed, read):
    assert tidy(typed, TERMS, is_word={"meal", "wrong"}.__contains__) == read


@pytest.mark.parametrize(
    ("claim", "halves"),
    [
        ("Remove the outliers, or use k-medoids instead.", 2),
        ("It fails on rings, spirals, or any other curved shape.", 0),
        ("The loop ends when labels settle, or earlier.", 0),
        ("Use a mean or a median.", 0),
    ],
)
def test_only_whole_clauses_are_alternatives(claim, halves):
    assert len(alternatives(claim)) == halves
