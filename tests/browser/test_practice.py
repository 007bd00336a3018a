"""A learner at the code editor."""

import json
import queue
import re
import threading

import pytest
from playwright.sync_api import expect

from app.practice import drafts
from tests.fixtures.browser import assert_accessible, sign_in, type_code

RIGHT = "def sqdist(X, C):\n    return ((X[:, None] - C) ** 2).sum(axis=2)\n"
ROOT = "def sqdist(X, C):\n    print('called')\n    return np.linalg.norm(X[:, None] - C, axis=2)\n"
PAGE = "/exercises/sqdist"


@pytest.fixture(autouse=True)
def sqdist(install):
    install("sqdist")


def submit(page, source):
    type_code(page, source)
    page.get_by_role("button", name="Submit").click()


def expect_status(page, text):
    expect(page.locator("#draft-status")).to_have_text(text)


def test_a_run_shows_prints_and_is_not_recorded(page):
    page.goto(PAGE)
    type_code(page, ROOT)
    page.keyboard.press("Control+Enter")
    expect(page.locator(".case[open]")).to_contain_text(
        re.compile("Expected.*Returned.*called", re.S)
    )
    assert_accessible(page)
    type_code(page, RIGHT)
    page.keyboard.press("Control+Enter")
    expect(page.locator(".outcome h2")).to_have_text("Visible cases pass")
    expect(page.locator(".score")).to_have_count(0)
    page.get_by_role("tab", name="History").click()
    expect(page.get_by_role("tabpanel", name="History")).to_contain_text("is kept here")


def test_an_error_is_marked_in_the_editor(page):
    page.goto(PAGE)
    submit(page, "def sqdist(X, C):\n    n = len(X)\n    return missing\n")
    expect(page.locator(".cm-error-line")).to_contain_text("return missing")


def test_the_editor_indents_and_lets_the_keyboard_leave(page):
    page.goto(PAGE)
    type_code(page, "def f():")
    page.keyboard.press("Enter")
    page.keyboard.type("pass")
    assert page.locator(".cm-line").last.text_content() == "    pass"
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(page.get_by_role("button", name="Run", exact=True)).to_be_focused()


def test_history_has_a_diff_and_restores(page):
    page.goto(PAGE)
    submit(page, ROOT)
    expect(page.locator(".diagnosis")).to_be_visible()
    page.get_by_role("tab", name="Solution").click()
    expect(page.get_by_role("tabpanel", name="Solution")).to_contain_text("once you have passed")
    submit(page, RIGHT)
    expect(page.get_by_role("tabpanel", name="Solution")).to_contain_text("def sqdist")
    page.get_by_role("tab", name="History").click()
    page.get_by_role("row", name="Passed").get_by_role("link").click()
    expect(page.locator(".diff .removed").first).to_contain_text("called")
    assert_accessible(page)
    page.get_by_role("link", name="the one before").click()
    page.get_by_role("link", name="Restore").click()
    expect(page.locator(".cm-content")).to_contain_text("np.linalg.norm")


def test_an_input_of_ones_own(page):
    page.goto(PAGE)
    type_code(page, ROOT)
    page.get_by_role("tab", name="Your own input").click()
    page.get_by_role("textbox", name="X", exact=True).fill("[[0, 0]]")
    page.get_by_role("textbox", name="C", exact=True).fill("[[5, 12]]")
    page.get_by_role("button", name="Try this input").click()
    expect(page.locator("#feedback")).to_contain_text(
        re.compile("Expected.*169.*Returned.*13", re.S)
    )


def test_a_notebook_is_uploaded_into_the_editor(page):
    cells = [
        {"cell_type": "code", "source": text} for text in ("%matplotlib inline", RIGHT, "plot()")
    ]
    data = json.dumps({"cells": cells}).encode()
    page.goto(PAGE)
    page.locator("#file").set_input_files(
        {"name": "a.ipynb", "mimeType": "text/json", "buffer": data}
    )
    expect(page.locator(".cm-content")).to_contain_text("sum(axis=2)")
    page.get_by_role("button", name="Submit").click()
    expect(page.locator(".score")).to_contain_text("100%")


def test_an_edit_undone_at_once_is_not_left_saving(page):
    page.goto(PAGE)
    page.locator(".cm-content").click()
    page.keyboard.type("x")
    page.keyboard.press("Backspace")
    expect_status(page, "Saved")


def test_a_draft_survives_a_reload_and_a_dropped_connection(page):
    page.goto(PAGE)
    page.context.set_offline(True)
    type_code(page, "# written offline")
    expect_status(page, "Saved on this device only")
    page.context.set_offline(False)
    expect_status(page, "Saved")
    page.evaluate("localStorage.clear()")
    page.reload()
    expect(page.locator(".cm-content")).to_have_text("# written offline")


def test_a_draft_survives_an_expired_login(page, make_user):
    user = make_user()
    sign_in(page, user)
    page.goto(PAGE)
    page.context.clear_cookies()
    type_code(page, "# written while signed out")
    expect(page.get_by_role("link", name="sign in again")).to_be_visible()
    sign_in(page, user)
    page.goto(PAGE)
    expect(page.locator(".cm-content")).to_have_text("# written while signed out")
    expect_status(page, "Saved")


def test_a_guests_draft_and_their_accounts_are_both_kept(page, make_user, client_of):
    user = make_user()
    client_of(user).put(f"{PAGE}/draft", json={"text": "# the account's", "revision": 0})
    page.goto(PAGE)
    type_code(page, "# the guest's")
    expect_status(page, "Saved")
    sign_in(page, user)
    page.goto(PAGE)
    assert_accessible(page)
    for text in ("# the guest's", "# the account's", "# the guest's"):
        expect(page.locator(".cm-content")).to_have_text(text)
        page.get_by_role("button", name="Swap the two").click()
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Discard the other").click()
    expect(page.get_by_text("another draft")).to_have_count(0)
    expect(page.locator(".cm-content")).to_have_text("# the account's")


def test_two_tabs_do_not_overwrite_each_other(page):
    page.goto(PAGE)
    other = page.context.new_page()
    other.goto(PAGE)
    type_code(other, "# from the other tab")
    expect_status(other, "Saved")
    type_code(page, "# from the first")
    page.get_by_role("button", name="Load the other").click()
    expect(page.locator(".cm-content")).to_have_text("# from the other tab")


def test_what_a_guest_types_after_signing_in_from_another_tab_is_kept(page, make_user):
    user = make_user()
    page.goto(PAGE)
    type_code(page, "# before")
    expect_status(page, "Saved")
    sign_in(page.context.new_page(), user)
    type_code(page, "# after")
    expect(page.get_by_role("link", name="sign in again")).to_be_visible()
    page.reload()
    expect(page.locator(".cm-content")).to_have_text("# after")
    page.get_by_role("button", name="Keep this one").click()
    expect_status(page, "Saved")
    assert page.evaluate("localStorage.length") == 0


def test_the_last_edit_is_sent_on_leaving_while_a_save_is_under_way(page, monkeypatch):
    saved, may_reply, save = queue.Queue(), threading.Event(), drafts.save

    def save_slowly(*arguments):
        draft = save(*arguments)
        saved.put(draft.text)
        may_reply.wait(30)
        return draft

    monkeypatch.setattr(drafts, "save", save_slowly)
    page.goto(PAGE)
    type_code(page, "# first")
    assert saved.get(timeout=30) == "# first"
    page.keyboard.insert_text(" and last")
    page.goto("/learn")
    may_reply.set()
    assert saved.get(timeout=10) == "# first and last"


def test_a_save_whose_reply_is_lost_is_no_conflict(page):
    def lose_reply(route):
        route.fetch()
        route.abort()

    page.goto(PAGE)
    page.route("**/draft*", lose_reply, times=1)
    type_code(page, "# first")
    expect_status(page, "Saved on this device only")
    page.keyboard.insert_text(" and last")
    expect_status(page, "Saved")
    page.reload()
    expect(page.locator(".cm-content")).to_have_text("# first and last")


def test_a_page_that_a_save_overtook_shows_that_save(page):
    page.goto(PAGE)
    early = page.request.get(page.url)
    type_code(page, "# saved while the next page was on its way")
    expect_status(page, "Saved")
    page.route(page.url, lambda route: route.fulfill(response=early), times=1)
    page.reload()
    expect(page.locator(".cm-content")).to_have_text("# saved while the next page was on its way")


def test_going_back_shows_the_draft_and_not_what_the_browser_remembers(page, install):
    install("quiz-unsupervised")
    page.goto("/interview")
    page.get_by_role("button", name="15 minutes").click()
    page.get_by_label("spam").check()
    address = page.url
    expect_status(page, "Saved")
    page.goto("/learn")
    page.goto(address)
    page.get_by_label("rent").check()
    expect_status(page, "Saved")
    page.go_back()
    page.go_back()
    page.wait_for_timeout(300)  # a browser refills a form some time after the page has loaded
    expect(page.get_by_label("rent")).to_be_checked()
