"""A beginner and a candidate for an interview, by keyboard alone. `test_term` is the instructor."""

from playwright.sync_api import expect

from tests.fixtures.browser import assert_accessible
from tests.fixtures.keyboard import follow, press, reach, tick, write
from tests.fixtures.web import PASSWORD

RIGHT = "def sqdist(X, C):\n    return ((X[:, None] - C) ** 2).sum(axis=2)\n"


def test_from_a_lesson_to_a_pass_and_an_account(page, install):
    install("clustering", "quiz-unsupervised", "sqdist")
    page.goto("/")
    follow(page, "Read the lessons")
    follow(page, "Start")
    follow(page, "Which job is clustering?")
    tick(page.get_by_role("radio").last)
    press(page, "Submit")
    follow(page, "Back to the path")
    follow(page, "Exercises")
    follow(page, "Squared distances")

    editor = page.locator(".cm-content")
    follow(page, "Go to your code")
    expect(editor).to_be_focused()
    write(editor, RIGHT.replace(" ** 2", ""))
    page.keyboard.press("Control+Enter")
    expect(page.locator(".outcome h2")).to_have_text("Not right yet")
    expect(page.locator("#feedback p:visible", has_text="entries differ")).to_have_count(1)
    reach(page.get_by_role("tab", name="Hints"))
    reach(page.locator(".hint summary").first).press("Enter")
    expect(page.get_by_text("Hint 2 of")).to_be_visible()
    write(editor, RIGHT)
    page.keyboard.press("Control+Shift+Enter")
    expect(page.locator(".score")).to_contain_text("100%")

    follow(page, "Register")
    write(page.get_by_label("Username"), "bea")
    write(page.get_by_label("Password"), PASSWORD)
    press(page, "Create account")
    expect(page.locator(".score")).to_contain_text("100%")
    reach(page.locator(".menu summary")).press("Enter")
    press(page, "Sign out")
    expect(page.get_by_role("heading", name="Sign in")).to_be_visible()


def answer(page):
    """In whichever form the task takes."""
    form = page.locator("#answer")
    expect(form).to_be_visible()
    if form.locator(".steps").count():
        reach(form.locator("[data-move=down]").first).press("Enter")
    elif form.locator("[name=option]").count():
        tick(form.locator("[name=option]").first)
    else:
        write(form.locator("#number, .cm-content"), RIGHT if "sqdist" in page.url else "3")
    press(page, "Submit")
    expect(page.locator(".outcome h2")).to_have_text("Received")


def test_a_mock_interview_to_its_report(page, install):
    install("clustering", "quiz-loop-order", "quiz-unsupervised", "quiz-best-centre", "sqdist")
    page.goto("/")
    follow(page, "Interview")
    reach(page.get_by_role("button", name="15 minutes")).press("Enter")
    expect(page.get_by_role("timer")).to_be_visible()
    tasks = page.locator(".task-steps a").count()
    for _ in range(tasks):
        answer(page)
        reach(page.locator(".feedback a.button")).press("Enter")
    press(page, "Finish and see my report")
    expect(page.get_by_text(f"{tasks} of {tasks} answered")).to_be_visible()
    reach(page.locator(".task > summary").first).press("Enter")
    assert_accessible(page)
    follow(page, "Try it untimed")
    expect(page.locator("#answer")).to_be_visible()
    expect(page.locator(".banner")).to_have_count(0)
