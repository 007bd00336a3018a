"""An instructor in the editor."""

import re

import pytest
from playwright.sync_api import expect

from app.models.courses import Role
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


@pytest.fixture
def second_editor(page, open_page, live, enrol):
    """Opens the page's exercise as another instructor."""

    def second_editor():
        sign_in(other := open_page(live), enrol(Role.INSTRUCTOR).user)
        other.goto(page.url)
        return other

    return second_editor


def saved(page):
    expect(page.locator("#draft-status")).to_have_text("Saved")
    return page.request.get(page.url.replace("/edit", "/draft")).json()["manifest"]


@pytest.mark.parametrize("reloads", [False, True])
def test_only_the_fields_that_i_changed_go_over_theirs(page, create, second_editor, reloads):
    create("Notes", "Lesson")
    other = second_editor()
    other.get_by_label("Summary").fill("Theirs")
    other.get_by_label("Place in lists").fill("1")
    saved(other)
    page.get_by_label("Place in lists").fill("2")
    page.get_by_label("Title").fill("Mine")
    mine = page.get_by_role("button", name="Put my changes over theirs")
    expect(mine).to_be_visible()
    if reloads:
        page.on("dialog", lambda dialog: dialog.accept())
        page.reload()
    mine.click(delay=300)  # as slowly as a hand, so that leaving the field tries to save first
    assert saved(page) == {"kind": "lesson", "title": "Mine", "summary": "Theirs", "order": 2}
    expect(page.get_by_label("Summary")).to_have_value("Theirs")


def test_two_editors_changes_to_one_list_are_both_kept(page, create, second_editor):
    create("Centre", "Code exercise")
    other = second_editor()
    for each in (page, other):
        open_tab(each, "Cases")
    other.get_by_role("button", name="Remove Case 1").click()
    other.get_by_label("Weight").first.fill("5")
    other.get_by_role("button", name="Add case").click()
    other.keyboard.type("theirs")
    second, *rest = saved(other)["code"]["cases"]
    page.get_by_label("Name", exact=True).nth(1).fill("Renamed")
    page.get_by_role("button", name="Add case").click()
    page.keyboard.type("mine")
    page.get_by_role("button", name="Put my changes over theirs").click()
    added = {"arguments": "mine", "hidden": True}
    assert saved(page)["code"]["cases"] == [second | {"name": "Renamed"}, *rest, added]


@pytest.mark.parametrize("first", ["Lesson", "Files"])
def test_unsaved_settings_are_not_lost_between_the_forms_and_their_file(page, create, first):
    def edit(tab):
        open_tab(page, tab)
        if tab == "Lesson":
            page.get_by_label("Title").fill("Mine")
        else:
            page.locator(".cm-content").click()
            page.keyboard.press("Control+Home")
            page.keyboard.insert_text("order = 7\n")

    create("Notes", "Lesson")
    page.route("**/draft", lambda route: route.abort())
    edit(first)
    open_tab(page, second := "Files" if first == "Lesson" else "Lesson")
    expect(page.get_by_text("once your changes are saved")).to_be_visible()
    page.unroute("**/draft")
    saved(page)
    edit(second)
    assert saved(page).items() >= {"title": "Mine", "order": 7}.items()


def test_a_point_added_after_a_removal_has_an_id_of_its_own(page, create):
    create("Medians", "Written question")
    open_tab(page, "Rubric")
    for button in ("Add point", "Remove Point 1", "Add point"):
        page.get_by_role("button", name=button).click()
    ids = [point["id"] for point in saved(page)["written"]["points"]]
    assert ids == ["median", "point-3", "point-4"]


def test_a_refused_upload_leaves_the_draft_saved(page, create):
    create("Centre", "Code exercise")
    open_tab(page, "Files")
    file = {"name": ".hidden.csv", "mimeType": "text/csv", "buffer": b"1"}
    page.locator("[type=file]").set_input_files(file)
    expect(page.locator("#trouble")).to_contain_text("cannot name a file")
    expect(page.locator("#draft-status")).to_have_text("Saved")


@pytest.mark.parametrize(("typed", "kept"), [('"scipy"', "scipy"), ("true", True)])
def test_the_forms_take_a_lone_value_for_a_list(page, create, typed, kept):
    create("Centre", "Code exercise")
    open_tab(page, "Files")
    type_code(page, f'kind = "code"\ntitle = "Centre"\n[code]\npackages = {typed}\n')
    open_tab(page, "Checks and limits")
    page.get_by_label("pandas").check()
    assert saved(page)["code"]["packages"] == [kept, "pandas"]
