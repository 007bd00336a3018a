from datetime import timedelta

import sqlalchemy as sa
from playwright.sync_api import expect

from app.catalogue import listing, versions
from app.database import db, writing
from app.models.base import now
from app.models.interviews import Interview
from tests.fixtures.browser import assert_accessible, type_code
from tests.fixtures.study import WithoutModel, answer_quiz, right_response


def start(page):
    page.goto("/interview")
    assert_accessible(page)
    page.get_by_role("button", name="15 minutes").click()
    expect(page.get_by_role("timer")).to_contain_text("14:")
    return db.session.scalars(sa.select(Interview)).one()


def go_on(page, label="Next"):
    page.locator(".banner").get_by_role("link", name=label).click()


class TestInChromium(WithoutModel):
    def test_a_whole_mock_interview(self, page, install):
        install(
            *("quiz-inputs", "quiz-moons", "interview-restarts", "quiz-inertia-by-hand"),
            *("sqdist", "pca", "clustering", "lloyds-loop", "local-minima", "limits"),
        )
        tasks = start(page).tasks
        assert [t.format for t in tasks] == ["choice", "choice", "written", "number", "bug", "code"]
        built = [versions.built_of(task.version) for task in tasks]

        answer_quiz(page, right_response(built[0], tasks[0].variant))
        page.get_by_role("button", name="Submit").click()
        expect(page.locator(".outcome")).to_contain_text("Received")
        assert_accessible(page)
        go_on(page)
        expect(page.get_by_role("link", name="Task 1, answered")).to_be_visible()
        go_on(page)

        page.get_by_label("Your answer").fill("Random starts end in local optima.")
        page.reload()
        expect(page.get_by_label("Your answer")).to_have_value("Random starts end in local optima.")
        go_on(page)
        answer_quiz(page, right_response(built[3], tasks[3].variant))
        go_on(page)

        expect(page.locator(".banner")).to_contain_text("Find the bug")
        bug = built[4].mistakes[tasks[4].variant]
        assert page.evaluate("JSON.parse(answer.dataset.state).text") == bug.source
        expect(page.get_by_role("tab", name="Solution")).to_have_count(0)
        type_code(page, built[4].solution)
        go_on(page)
        type_code(page, "def sqdist(X, C):\n    return X\n")
        go_on(page, "Finish")
        assert_accessible(page)
        page.get_by_role("button", name="Finish and see my report").click()

        expect(page.get_by_role("heading", name="Interview report")).to_be_visible()
        expect(page.locator(".task > summary .badge")).to_have_text(
            ["100%", "Not answered", "To mark", "100%", "100%", "0%"]
        )
        expect(page.locator(".ring")).to_contain_text("50%")
        page.get_by_role("link", name="Mark it now").click()
        for choice in page.get_by_label("I said this").all():
            choice.check()
        page.get_by_role("button", name="Save my marks").click()
        expect(page.get_by_text("Self-marked")).to_be_visible()
        expect(page.locator(".ring")).to_contain_text("66%")
        page.evaluate("document.querySelectorAll('.task').forEach((task) => (task.open = true))")
        expect(page.get_by_text("Your changes")).to_be_visible()
        assert_accessible(page)
        page.set_viewport_size({"width": 375, "height": 700})
        assert_accessible(page)

        lesson = listing.named(tasks[1].version.exercise.topic).title
        page.get_by_role("link", name="Read the lesson").filter(has_text=lesson).click()
        expect(page.get_by_role("heading", name=lesson, level=1)).to_be_visible()
        page.goto("/interview")
        expect(page.get_by_role("link", name="5 of 6 answered")).to_contain_text("66%")

    def test_time_running_out_hands_in_the_draft_and_opens_the_report(self, page, install):
        install("quiz-inertia-by-hand")
        interview = start(page)
        [task] = interview.tasks
        answer_quiz(page, right_response(versions.built_of(task.version), task.variant))
        expect(page.locator("#draft-status")).to_have_text("Saved")
        with writing(interview):
            interview.ends_at = now() + timedelta(seconds=2)
        page.reload()
        expect(page.locator(".ring")).to_contain_text("100%")
