import pytest

from grader.kinds import Answer
from grader.report import Verdict
from grader.written import MAX_CHARACTERS, grade

RANDOM = "The first centres are picked randomly, so it lands in different local minima."
BEST = "I would run it twenty times and keep the fit with the smallest inertia."


@pytest.fixture
def restarts(built):
    return built("interview-restarts")[1]


def earned(report):
    return {point.id: point.sentence for point in report.points if point.earned}


def test_shows_the_sentence_that_earned_each_point(restarts, marking):
    report = grade(restarts, Answer(f"{RANDOM}\n\n{BEST}"), marking)
    assert (report.verdict, report.score) == (Verdict.PASSED, 1)
    assert earned(report) == {"random": RANDOM, "local": RANDOM, "best": BEST}


def test_shows_what_is_contradicted(restarts, marking):
    denial = "The starting centroids are never chosen at random."
    report = grade(restarts, Answer(f"{denial} {BEST}"), marking)
    assert earned(report) == {"best": BEST}
    assert {p.id: p.sentence for p in report.points if p.contradicted} == {"random": denial}


@pytest.mark.parametrize("between", ["", "This is something that I often see in my own work. " * 8])
def test_saying_both_a_thing_and_its_opposite_never_surely_earns_it(restarts, marking, between):
    answer = f"The start is random. Keep the lowest inertia. {between}The start is not random. "
    report = grade(restarts, Answer(f"{answer}Keep the highest inertia."), marking)
    assert report.score == 0


@pytest.mark.parametrize(
    "answer",
    [
        "k-means only finds a local minimum, which depends on the starting centroids",
        "Because it starts randomly and can get stuck in a local minimum.",
    ],
)
def test_the_usual_words_for_a_point_earn_it(restarts, marking, answer):
    assert "local" in earned(grade(restarts, Answer(answer), marking))


@pytest.mark.parametrize(
    "answer",
    [
        "The starting centroids are chosen",
        "Run it several times and keep the result with the",
        "A run can get stuck in a",
    ],
)
def test_a_sentence_without_its_key_detail_earns_nothing(restarts, marking, answer):
    assert earned(grade(restarts, Answer(answer), marking)) == {}


def test_a_list_of_keywords_is_told_why_it_earns_nothing(restarts, marking):
    report = grade(
        restarts, Answer("random start local optimum k-means++ lowest inertia run"), marking
    )
    assert (report.verdict, earned(report)) == (Verdict.WRONG, {})
    assert "list of keywords" in report.message


def test_finds_a_point_at_the_end_of_the_longest_answer(restarts, marking):
    padding = "This is something that I have often seen in my own work. " * 100
    answer = f"{padding[: MAX_CHARACTERS - len(BEST) - 2]}. {BEST}"
    assert earned(grade(restarts, Answer(answer), marking)) == {"best": BEST}


def test_marks_a_new_subject_from_the_points_text_alone(question, marking):
    built = question(
        """
        model_answer = "An index makes reads faster, but writes slower, and it takes up disk space."
        points = [
            { id = "reads", text = "An index makes lookups faster." },
            { id = "writes", text = "An index makes writes slower." },
            { id = "space", text = "An index takes extra disk space." },
        ]
        """,
        prompt="What are the benefits and costs of a database index?",
    )
    answer = "Queries find rows much quicker with an index. The catch is that inserts slow down."
    assert set(earned(grade(built, Answer(answer), marking))) == {"reads", "writes"}


@pytest.mark.parametrize(
    "answer", ["a", "the of", "随机的 😀", "x" * 900, "[SEP] [PAD] \0 \ud800 ok"]
)
def test_nonsense_earns_nothing(restarts, marking, answer):
    assert earned(grade(restarts, Answer(answer), marking)) == {}


@pytest.mark.parametrize("answer", ["", " \n", "...", "x" * (MAX_CHARACTERS + 1)])
def test_an_empty_or_overlong_answer_costs_no_attempt(restarts, modelless, answer):
    report = grade(restarts, Answer(answer), modelless)
    assert (report.verdict, report.spends_attempt) == (Verdict.ERROR, False)


def test_without_a_model_nothing_is_guessed(restarts, modelless):
    report = grade(restarts, Answer(RANDOM), modelless)
    assert (report.verdict, report.score, earned(report)) == (Verdict.PENDING, 0, {})
    assert [point.id for point in report.points if point.uncertain] == [
        point.id for point in restarts.points
    ]
    assert "not available" in report.message
