import pytest
from playwright.sync_api import expect

from app.lessons import path
from tests.fixtures.browser import assert_accessible
from tests.fixtures.study import answered

COURSE = ["clustering", "lloyds-loop", "cost", "quiz-unsupervised", "quiz-six-points-inertia"]


def test_an_empty_path_says_so(client):
    assert "There are no lessons yet" in client.get("/learn").text


def test_the_path_goes_on_from_the_furthest_topic_started(client, install, grading):
    install(*COURSE)

    def place():
        topics = path.topics(client.user)
        return path.current(topics).lesson.slug, [topic.finished for topic in topics]

    assert place() == ("clustering", [False, False, False])
    client.follow(client.submit("quiz-six-points-inertia", "3"))
    assert place() == ("lloyds-loop", [False, False, False])
    client.follow(client.submit("quiz-six-points-inertia", "8/3"))
    assert place() == ("clustering", [False, True, False])


def test_no_way_on_leads_to_what_counts_for_credit(learner, install, make_assignment):
    install("clustering", "quiz-unsupervised", "quiz-inputs", "quiz-same-clustering")
    first, held, last = (entry.exercise for entry in path.topics(learner.user)[0].entries)
    make_assignment(held)
    answered(learner.user, first, 1)
    for address in ("/learn", f"/exercises/{first.slug}"):
        page = learner.get(address).text
        assert f'"/exercises/{last.slug}"' in page and held.slug not in page
    assert "counts for credit" in learner.get("/exercises/clustering").text


@pytest.mark.parametrize(("width", "scheme"), [(1200, "light"), (375, "dark")])
def test_from_the_path_through_a_lesson_to_its_practice(live, open_page, install, width, scheme):
    install(*COURSE)
    page = open_page(live, viewport={"width": width, "height": 800}, color_scheme=scheme)
    page.goto("/learn")
    page.get_by_role("link", name="Start: Clustering without labels").click()
    page.get_by_role("link", name="Next lesson").click()
    expect(page.locator("h1")).to_have_text("Lloyd's loop")
    expect(page.locator(".pictures figure")).to_have_count(5)
    assert_accessible(page)

    page.get_by_role("link", name="The six points, converged").click()
    page.get_by_label("Your answer").fill("2,67")
    page.keyboard.press("Enter")
    expect(page.locator(".outcome")).to_contain_text("100%")
    page.goto("/learn")
    expect(page.locator(".path li").nth(1)).to_contain_text("Finished")
    expect(page.locator(".tally")).to_contain_text("1 of 2 passed")
    assert_accessible(page)
