from playwright.sync_api import expect

from app.catalogue import versions
from app.database import db
from app.models.base import now
from app.models.exercises import Version
from app.practice.rules import Feedback
from tests.fixtures.browser import assert_accessible


def check(page):
    page.get_by_role("button", name="Submit").click()
    return page.locator(".outcome")


def steps_of(built):
    return [step.text for step in built("quiz-loop-order")[1].variant(0).options]


def step(page, text):
    return page.locator(".steps li", has_text=text)


def test_a_choice_from_wrong_to_right_to_the_next_question(page, install):
    install("quiz-unsupervised", "quiz-inputs")
    page.goto("/exercises/quiz-unsupervised")
    expect(check(page)).to_contain_text("Choose one option")
    page.get_by_label("Predicting a flat's rent").check()
    assert_accessible(page)
    expect(check(page)).to_contain_text("not the right option")
    expect(page.locator(".is-wrong")).to_contain_text("is regression")
    expect(page.locator(".is-right")).to_contain_text("nobody has defined")
    assert_accessible(page)

    page.get_by_role("link", name="Try again").click()
    expect(page.locator(":checked")).to_have_count(0)
    page.get_by_label("nobody has defined").check()
    expect(check(page)).to_contain_text("100%")

    page.get_by_role("link", name="Next question").click()
    page.get_by_label("The number of clusters").check()
    expect(check(page)).to_contain_text("50%")


def test_an_ambiguous_number_is_asked_about(page, install):
    page.goto(f"/exercises/{install('quiz-six-points-inertia').slug}")
    page.get_by_label("Your answer").fill("2,667")
    expect(check(page)).to_contain_text("mean 2.667 or 2667?")
    expect(page.get_by_label("Your answer")).to_be_focused()
    page.get_by_label("Your answer").fill("8/3")
    page.keyboard.press("Enter")
    expect(page.locator(".outcome")).to_contain_text("100%")
    assert_accessible(page)


def test_ordering_by_keyboard(page, install, built):
    page.goto(f"/exercises/{install('quiz-loop-order').slug}")
    for text in reversed(steps_of(built)):
        step(page, text).get_by_label("Move up").focus()
        for key in ("Enter", "Space", "ArrowUp", "ArrowUp"):
            page.keyboard.press(key)
    expect(page.locator("#moved")).to_contain_text("Step 1 of 5: Pick k points")
    assert_accessible(page)
    expect(check(page)).to_contain_text("100%")


def test_ordering_on_a_phone(live, open_page, install, built):
    page = open_page(live, has_touch=True, viewport={"width": 375, "height": 740})
    page.goto(f"/exercises/{install('quiz-loop-order').slug}")
    steps = steps_of(built)
    for text in steps:
        step(page, text).locator(".grip").drag_to(page.locator("#submit"))
    step(page, steps[0]).get_by_label("Move down").tap()
    expect(page.locator(".steps .option-text")).to_have_text([steps[1], steps[0], *steps[2:]])
    expect(check(page)).to_contain_text("80%")
    expect(page.locator("#feedback .option").first).to_contain_text("You had it as step 2")
    assert_accessible(page)


def test_an_exam_answer_survives_a_reload_and_can_be_changed(page, install, ruled):
    context = ruled(variant=5, feedback=Feedback.HELD, solution=False)
    page.goto(f"/exercises/{install('quiz-unsupervised').slug}?context={context}")
    page.get_by_label("spam").check()
    expect(page.locator("#draft-status")).to_have_text("Saved")
    page.reload()
    expect(page.get_by_label("spam")).to_be_checked()
    page.get_by_role("button", name="Submit").click()
    expect(page.locator(".outcome")).to_contain_text("Received")
    expect(page.get_by_label("rent")).to_be_editable()
    expect(page.locator("#onward")).to_be_hidden()


def test_a_draft_does_not_carry_over_to_another_variant(page, install, ruled):
    context = ruled(for_credit=True)
    page.goto(f"/exercises/{install('quiz-squared-distance').slug}?context={context}")
    page.get_by_label("Your answer").fill("1")
    expect(page.locator("#draft-status")).to_have_text("Saved")
    with page.expect_response("**/draft?*"):
        page.keyboard.press("Enter")
    page.get_by_role("link", name="Another like this").click()
    expect(page.get_by_label("Your answer")).to_have_value("")


def test_a_choice_in_a_review_does_not_carry_over_to_a_new_version(page, install):
    exercise = install("quiz-unsupervised")
    page.goto(f"/exercises/{exercise.slug}?context=review-{now().toordinal()}")
    page.get_by_label("nobody has defined").check()
    old = db.session.get(Version, exercise.version_id)
    versions.publish(versions.add(exercise, versions.folder_of(old), old.built))
    page.get_by_role("button", name="Submit").click()
    expect(page.locator("#trouble")).to_contain_text("This question has changed")
    page.reload()
    expect(page.locator("#answer.connected")).to_be_visible()
    expect(page.locator(":checked")).to_have_count(0)
