from datetime import timedelta
from pathlib import Path

from playwright.sync_api import expect

from app.assignments.tasks import collect_exams
from app.database import db, writing
from app.models.assignments import Release, Sitting
from tests.fixtures.browser import assert_accessible, sign_in
from tests.fixtures.web import PASSWORD

ROSTER = Path(__file__).parents[1] / "rosters/files/canvas.csv"


def go(page, role, name):
    """Checks each page on leaving it."""
    page.wait_for_load_state()
    assert_accessible(page)
    page.get_by_role(role, name=name).first.click()


def test_from_a_new_course_to_a_learners_score(live, open_page, make_user, questions):
    page = open_page(live, timezone_id="Europe/Paris")
    sign_in(page, make_user(may_teach=True))
    page.goto("/courses")
    go(page, "link", "New course")
    page.get_by_label("Title").fill("Clustering")
    expect(page.get_by_label("Time zone")).to_have_value("Europe/Paris")
    go(page, "button", "Create course")
    go(page, "link", "New assignment")
    page.get_by_label("Title").fill("Week 1")
    go(page, "button", "Choose exercises")
    page.get_by_label("Filter").fill("question 2")
    expect(page.get_by_role("checkbox")).to_have_count(1)
    page.get_by_role("checkbox").check()
    go(page, "button", "Add the ticked")
    go(page, "button", "Publish")
    go(page, "link", "People")
    go(page, "link", "Import a roster")
    page.get_by_label("Roster file").set_input_files(ROSTER)
    go(page, "button", "Preview")
    go(page, "button", "Import")
    go(page, "link", "Zoë Brandt-Müller")
    go(page, "button", "Make an invitation link")
    link = page.get_by_label("Link").input_value()

    phone = open_page(live, viewport={"width": 375, "height": 700}, color_scheme="dark")
    phone.goto(link[link.index("/invitation") :])
    phone.get_by_label("New password").fill(PASSWORD)
    go(phone, "button", "Set password")
    go(phone, "link", "Week 1")
    go(phone, "link", "Question 2")
    phone.locator("#answer").get_by_role("textbox").fill("2")
    go(phone, "button", "Submit")
    expect(phone.locator(".outcome.good")).to_be_visible()
    phone.get_by_role("link", name="Week 1").click()
    expect(phone.get_by_text("100 of 100 points")).to_be_visible()


def test_an_exam_is_collected_after_its_browser_has_gone(page, learner, questions, make_assignment):
    exam = make_assignment(*questions, minutes=30, release=Release.AT_CLOSE)
    sign_in(page, learner.user)
    page.goto(url := f"/courses/{exam.course_id}/assignments/{exam.id}")
    go(page, "button", "Start the exam")
    expect(page.get_by_role("timer")).to_contain_text("29:")
    with page.expect_response("**/draft?*"):
        page.locator("#answer").get_by_role("textbox").fill("1")
    page.goto("/courses")
    with writing():
        db.session.get_one(Sitting, (exam.id, learner.user.id)).started_at -= timedelta(hours=1)
    collect_exams()
    page.goto(url)
    expect(page.get_by_text("Handed in")).to_be_visible()
    expect(page.get_by_role("link", name="Question 1")).to_contain_text("1 attempt")
    assert_accessible(page)
