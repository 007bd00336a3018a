"""An instructor in the editor."""

import re

import pytest
from playwright.sync_api import expect

from tests.fixtures.browser import assert_accessible, sign_in, type_code

SOFTMAX = "def softmax(x):\n    e = np.exp(x - x.max())\n    return e / e.sum()\n"


@pytest.fixture
def create(page, instructor, course):
    def create(title, kind):
        sign_in(page, instructor.user)
        page.goto(f"/courses/{course.id}/exercises")
        page.get_by_role("link", name="New exercise").click()
        page.get_by_label("Title").fill(title)
        page.get_by_label(kind).check()
        page.get_by_role("button", name="Create").click()
        expect(page.locator(".cm-content").first).to_be_visible()

    return create


def open_tab(page, name):
    page.get_by_role("tab", name=name).click()
    expect(page.get_by_role("tabpanel", name=name).locator(".card").first).to_be_visible()


def test_a_code_exercise_from_a_statement_a_solution_and_inputs(page, create):
    create("Softmax", "Code exercise")
    type_code(page, "Return $e^x$, scaled to sum to **one**.")
    expect(page.locator(".preview strong")).to_have_text("one")
    expect(page.locator(".preview math")).to_be_visible()
    assert_accessible(page)
    open_tab(page, "Solution")
    type_code(page, SOFTMAX)
    open_tab(page, "Cases")
    page.get_by_role("button", name="Add case").click()
    page.keyboard.type("np.array([1000.0, 1001.0])")
    assert_accessible(page)
    page.get_by_role("button", name="Try it as a learner").click()
    expect(page.locator(".banner")).to_contain_text("Trying your draft")
    expect(page.locator(".cm-content")).to_contain_text("def softmax(x):")
    type_code(page, SOFTMAX.replace(" - x.max()", ""))
    page.get_by_role("button", name="Submit").click()
    expect(page.locator(".score")).to_contain_text("75%")
    page.get_by_role("link", name="Back to editing").click()
    page.get_by_role("button", name="Publish").click()
    expect(page.locator("#report")).to_contain_text("Published as version 1")
    expect(page.get_by_role("row", name="One value")).to_contain_text(
        re.compile(r"Hidden.*x = \[4\.0\].*\[1\.0\]", re.S)
    )
    assert_accessible(page)


def test_changing_a_questions_form_changes_its_fields(page, create):
    create("Median", "Quiz question")
    open_tab(page, "Answer")
    page.get_by_label("Form", exact=True).select_option("number")
    page.get_by_role("textbox", name="Answer").fill("2,5")
    open_tab(page, "Files")
    expect(page.locator(".cm-content")).to_contain_text("answer = 2.5")
    expect(page.locator(".cm-content")).not_to_contain_text("options")
    page.get_by_role("button", name="Publish").click()
    expect(page.locator("#report")).to_contain_text("Published as version 1")


def test_the_second_editor_is_told_and_chooses(page, create):
    create("Notes", "Lesson")
    other = page.context.new_page()
    other.goto(page.url)
    other.get_by_label("Summary").fill("Theirs")
    expect(other.locator("#draft-status")).to_have_text("Saved")
    type_code(page, "Mine")
    page.get_by_role("button", name="Put my changes over theirs").click()
    expect(page.get_by_label("Summary")).to_have_value("Theirs")
    expect(page.locator(".cm-content")).to_have_text("Mine")
