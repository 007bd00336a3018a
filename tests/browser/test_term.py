"""A term from end to end, all in the browser and by keyboard alone."""

import csv
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import expect

from app.accounts import links
from tests.fixtures.browser import assert_accessible
from tests.fixtures.keyboard import follow, press, reach, tick, write
from tests.fixtures.web import PASSWORD

ROSTER = "First name,Last name,Email,Student ID\nZoë,Brandt,zoe@example.edu,00412\n"
FLAWED = "def centre(x):\n    return x - np.median(x)\n"
RIGHT = "def centre(x):\n    return x - x.mean()\n"


def downloaded(page, button):
    with page.expect_download() as download:
        press(page, button)
    return list(csv.DictReader(Path(download.value.path()).read_text("utf-8-sig").splitlines()))


def start_a_course(page):
    page.goto(f"/welcome/{links.first_admin_token()}")
    write(page.get_by_label("Username"), "grace")
    write(page.get_by_label("Password"), PASSWORD)
    page.keyboard.press("Enter")
    expect(page.get_by_text("Welcome, grace.")).to_be_visible()
    follow(page, "New course")
    write(page.get_by_label("Title"), "Numerical methods")
    press(page, "Create course")


def publish(page, solution, number):
    reach(page.get_by_role("tab", name="Solution"))
    editor = page.get_by_role("tabpanel", name="Solution").locator(".cm-content").first
    write(editor, solution)
    press(page, "Publish")
    expect(page.locator("#report")).to_contain_text(f"Published as version {number}")


def import_the_roster(page):
    """Gives the learner's invitation."""
    follow(page, "People")
    follow(page, "Import a roster")
    file = {"name": "class.csv", "mimeType": "text/csv", "buffer": ROSTER.encode()}
    with page.expect_file_chooser() as chooser:
        reach(page.get_by_label("Roster file")).press("Space")
    chooser.value.set_files(file)
    press(page, "Preview")
    press(page, "Import")
    [invited] = downloaded(page, "Download invitation links")
    expect(page.get_by_role("row", name="Zoë")).to_contain_text("Invited")
    return urlsplit(invited["Invitation link"]).path


def set_the_assignment(page):
    follow(page, "Assignments")
    follow(page, "New assignment")
    write(page.get_by_label("Title"), "Week 1")
    press(page, "Choose exercises")
    tick(page.get_by_label("Centring"))
    press(page, "Add the ticked exercises")
    write(page.get_by_label("Weight of Centring"), "2")
    with page.expect_event("dialog") as unsaved:
        page.once("dialog", lambda dialog: dialog.dismiss())
        reach(page.get_by_role("button", name="Publish")).press("Enter", no_wait_after=True)
    assert unsaved.value.type == "beforeunload"
    press(page, "Save exercises")
    press(page, "Publish")
    expect(page.get_by_role("button", name="Make it a draft again")).to_be_visible()


def hand_in(learner, invitation):
    learner.goto(invitation)
    write(learner.get_by_label("New password"), PASSWORD)
    learner.keyboard.press("Enter")
    follow(learner, "Week 1")
    follow(learner, "Centring")
    write(learner.locator(".cm-content"), RIGHT)
    press(learner, "Submit")
    expect(learner.locator(".score")).to_contain_text("33%")


def test_from_the_first_link_to_the_export(page, live, open_page):
    start_a_course(page)
    tabs = page.get_by_role("navigation", name="Course", exact=True)
    follow(tabs, "Exercises")
    follow(page, "New exercise")
    write(page.get_by_label("Title"), "Centring")
    tick(page.get_by_label("Code exercise"))
    press(page, "Create")
    publish(page, FLAWED, 1)
    editor = page.url
    follow(page, "Go to the assignments")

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

    follow(learner, "Exercises")
    follow(learner, "Numerical methods")
    follow(learner, "Grades")
    expect(learner.get_by_role("row", name="Centring")).to_contain_text("100%")
    follow(tabs, "Gradebook")
    follow(page, "Export")
    [row] = downloaded(page, "Download")
    assert (row["Student ID"], row["Week 1 (out of 100)"]) == ("00412", "100.0")
