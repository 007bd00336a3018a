"""A term from end to end, all in the browser."""

import csv
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import expect

from app.accounts import links
from tests.fixtures.browser import assert_accessible, type_code
from tests.fixtures.web import PASSWORD

ROSTER = "First name,Last name,Email,Student ID\nZoë,Brandt,zoe@example.edu,00412\n"
FLAWED = "def centre(x):\n    return x - np.median(x)\n"
RIGHT = "def centre(x):\n    return x - x.mean()\n"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("link", name=name).first.click()


def downloaded(page, button):
    with page.expect_download() as download:
        press(page, button)
    return list(csv.DictReader(Path(download.value.path()).read_text("utf-8-sig").splitlines()))


def start_a_course(page):
    page.goto(f"/welcome/{links.first_admin_token()}")
    page.get_by_label("Username").fill("grace")
    page.get_by_label("Password").fill(PASSWORD)
    page.keyboard.press("Enter")
    expect(page.get_by_text("Welcome, grace.")).to_be_visible()
    follow(page, "Courses")
    follow(page, "New course")
    page.get_by_label("Title").fill("Numerical methods")
    press(page, "Create course")


def publish(page, solution, number):
    page.get_by_role("tab", name="Solution").click()
    editor = page.get_by_role("tabpanel", name="Solution").locator(".cm-content").first
    editor.click()
    page.keyboard.press("Control+a")
    page.keyboard.press("Delete")
    page.keyboard.insert_text(solution)
    press(page, "Publish")
    expect(page.locator("#report")).to_contain_text(f"Published as version {number}")


def import_the_roster(page):
    """Gives the learner's invitation."""
    follow(page, "People")
    follow(page, "Import a roster")
    file = {"name": "class.csv", "mimeType": "text/csv", "buffer": ROSTER.encode()}
    page.get_by_label("Roster file").set_input_files(file)
    press(page, "Preview")
    press(page, "Import")
    [invited] = downloaded(page, "Download invitation links")
    return urlsplit(invited["Invitation link"]).path


def set_the_assignment(page):
    follow(page, "Assignments")
    follow(page, "New assignment")
    page.get_by_label("Title").fill("Week 1")
    press(page, "Choose exercises")
    page.get_by_label("Centring").check()
    press(page, "Add the ticked exercises")
    press(page, "Publish")
    expect(page.get_by_role("button", name="Make it a draft again")).to_be_visible()


def hand_in(learner, invitation):
    learner.goto(invitation)
    learner.get_by_label("New password").fill(PASSWORD)
    learner.keyboard.press("Enter")
    follow(learner, "Week 1")
    follow(learner, "Centring")
    type_code(learner, RIGHT)
    learner.get_by_role("button", name="Submit").click()
    expect(learner.locator(".score")).to_contain_text("33%")


def test_from_the_first_link_to_the_export(page, live, open_page):
    start_a_course(page)
    tabs = page.get_by_role("navigation", name="Course", exact=True)
    follow(tabs, "Exercises")
    follow(page, "New exercise")
    page.get_by_label("Title").fill("Centring")
    page.get_by_label("Code exercise").check()
    press(page, "Create")
    publish(page, FLAWED, 1)
    editor = page.url
    follow(page, "Go to the assignments")
    home = page.url

    invitation = import_the_roster(page)
    set_the_assignment(page)
    hand_in(learner := open_page(live), invitation)

    page.goto(editor)
    publish(page, RIGHT, 2)
    follow(page, "regrade it against this one")
    press(page, "Preview the regrade")
    expect(page.get_by_role("row", name="Zoë Brandt")).to_contain_text("33% Rises 100%")
    assert_accessible(page)
    press(page, "Apply the regrade")
    expect(page.get_by_role("button", name="Undo the regrade")).to_be_visible()

    learner.goto(f"{home}/grades")
    expect(learner.get_by_role("row", name="Centring")).to_contain_text("100%")
    follow(tabs, "Gradebook")
    follow(page, "Export")
    [row] = downloaded(page, "Download")
    assert (row["Student ID"], row["Week 1 (out of 100)"]) == ("00412", "100.0")
