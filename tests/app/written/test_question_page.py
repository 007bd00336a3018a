import pytest
import sqlalchemy as sa
from playwright.sync_api import expect

from app.database import db
from app.jobs import queue
from app.models.jobs import Job
from grader import written
from tests.fixtures.browser import assert_accessible, sign_in
from tests.fixtures.study import WithoutModel
from tests.needs import unavailable

SLUG = "interview-restarts"


@pytest.fixture
def model(runtime):
    try:
        written.prepare(runtime.models, lambda *_: None)
    except written.ModelUnavailable as error:
        unavailable(str(error))


def test_marks_show_the_sentence_behind_each_point(model, page, install):
    page.goto(f"/exercises/{install(SLUG).slug}")
    page.get_by_label("Your answer").fill(
        "The starting centroids are chosen at random. It always finds the global optimum."
    )
    page.keyboard.press("Control+Enter")
    expect(page.locator("mark.earned")).to_have_text("The starting centroids are chosen at random.")
    expect(page.locator("mark.contradicted")).to_have_text("It always finds the global optimum.")
    expect(page.get_by_role("heading", name="A model answer")).to_be_visible()
    assert_accessible(page)

    page.locator("[data-standing=contradicted]").get_by_role("button").click()
    expect(page.get_by_text("Self-marked")).to_be_visible()
    expect(page.locator(".outcome")).to_contain_text("2 of 3 marks")


class TestWithoutModel(WithoutModel):
    def test_an_answer_sent_from_elsewhere_fills_the_box(self, page, client, install):
        client.submit(install(SLUG).slug, "From the command line.")
        sign_in(page, client.user)
        page.goto(f"/exercises/{SLUG}")
        expect(page.get_by_label("Your answer")).to_have_value("From the command line.")

    def test_everyone_shares_one_download_and_sees_its_progress(self, client, client_of, make_user):
        assert client.post("/marker", json={}).json["readiness"] == "preparing"
        job = db.session.scalars(sa.select(Job)).one()
        queue.report_progress(job, "Downloading", 0.4)
        reply = client_of(make_user()).post("/marker", json={}).json
        assert reply == {"readiness": "preparing", "step": "Downloading", "progress": 0.4}

    def test_the_learner_marks_every_point(self, page, install):
        page.set_viewport_size({"width": 375, "height": 700})
        page.goto(f"/exercises/{install(SLUG).slug}")
        expect(page.get_by_text("could not be downloaded")).to_be_visible()
        page.get_by_label("Your answer").fill("The start is random.")
        page.get_by_role("button", name="Submit").click()
        expect(page.locator("[data-standing=uncertain]")).to_have_count(5)
        assert_accessible(page)
        for choice in page.get_by_label("I did not").all():
            choice.check()
        page.get_by_label("I said this").first.check()
        page.get_by_role("button", name="Save my marks").click()
        expect(page.locator(".outcome")).to_contain_text("1 of 3 marks.")
        expect(page.get_by_text("Self-marked")).to_be_visible()

    def test_a_long_paste_is_kept_whole_and_not_sent(self, page, install):
        page.goto(f"/exercises/{install(SLUG).slug}")
        page.get_by_label("Your answer").fill("word " * 1002)
        page.get_by_role("button", name="Submit").click()
        expect(page.locator("#length")).to_contain_text("Too long by 10")
        expect(page.get_by_label("Your answer")).to_have_value("word " * 1002)
        expect(page.locator("#feedback")).to_be_empty()
