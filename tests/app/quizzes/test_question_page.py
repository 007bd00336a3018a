import re

import pytest

from app.database import db
from app.markup import inline_markdown, markdown
from app.models.submissions import Submission
from app.practice.rules import Feedback
from app.quizzes.views import rounded
from grader.quiz import Built, Form

pytestmark = pytest.mark.usefixtures("grading")


def variant_shown(client, slug):
    return int(re.search(r'"variant": (\d+)', client.get(f"/exercises/{slug}").text)[1])


def secrets(variant):
    notes = [each.feedback for each in (*variant.options, *variant.mistakes)]
    return [inline_markdown(note) for note in notes if note] + [markdown(variant.explanation[0])]


@pytest.mark.parametrize(
    "slug", ["quiz-unsupervised", "quiz-which-will-fail", "quiz-loop-order", "quiz-one-round"]
)
def test_the_page_gives_nothing_away(client, install, built, slug):
    install(slug)
    page = client.get(f"/exercises/{slug}").text
    variant = built(slug)[1].variant(variant_shown(client, slug))
    assert [secret for secret in secrets(variant) if secret in page] == []


def test_a_variant_lasts_for_one_attempt_and_cannot_be_chosen(client, install, built):
    slug = install("quiz-squared-distance").slug
    shown = variant_shown(client, slug)
    assert client.submit(slug, "1", variant=shown + 1).status_code == 409

    asked = client.follow(client.submit(slug, "2,667", variant=shown))
    assert not asked["spends_attempt"] and "The answer" not in asked["html"]
    assert variant_shown(client, slug) == shown

    answer = built(slug)[1].variant(shown).answer
    assert client.follow(client.submit(slug, str(answer), variant=shown))["verdict"] == "passed"
    assert db.session.get(Submission, 2).variant == shown
    assert variant_shown(client, slug) != shown
    assert markdown(*built(slug)[1].variant(shown).statement) in client.get("/submissions/2").text


@pytest.mark.parametrize(
    ("fields", "shown"),
    [
        ({}, "all"),
        ({"solution": False}, "own"),
        ({"solution": False, "hints": False}, "none"),
        ({"feedback": Feedback.HELD}, "none"),
    ],
)
def test_feedback_follows_the_rules(client, install, built, ruled, fields, shown):
    slug, context = install("quiz-unsupervised").slug, ruled(variant=3, **fields)
    made = built(slug)[1]
    letter, wrong = next(pair for pair in made.options(3).items() if not pair[1].right)
    expected = {"all": secrets(made.variant(3)), "own": [wrong.feedback], "none": []}[shown]
    for html in (
        client.follow(client.submit(slug, letter, context))["html"],
        client.get(f"/exercises/{slug}?context={context}").text,
        client.get("/submissions/1").text,
    ):
        assert [secret for secret in secrets(made.variant(3)) if secret in html] == expected
        assert ("is-right" in html) == (shown == "all")


def test_a_response_stays_text(client, install):
    slug = install("quiz-six-points-inertia").slug
    html = client.follow(client.submit(slug, "<img src=x>"))["html"]
    assert "&lt;img src=x&gt;" in html and "<img" not in html


@pytest.mark.parametrize(
    ("answer", "tolerance", "text"),
    [(8 / 3, 0.01, "2.667"), (-8 / 3, 1e-5, "−2.66667"), (123456.0, 100, "123456")],
)
def test_the_answer_shown_would_be_accepted(answer, tolerance, text):
    assert rounded(answer, Built("", Form.NUMBER, (), False, "", tolerance, 0)) == text
