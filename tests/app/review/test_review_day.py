from datetime import datetime
from zoneinfo import ZoneInfo

from playwright.sync_api import expect

from app.catalogue import listing, versions
from tests.fixtures.browser import assert_accessible, sign_in
from tests.fixtures.study import WithoutModel, answer_quiz, answered, right_response

ZONE = "Pacific/Kiritimati"


class TestInChromium(WithoutModel):
    def test_a_review_day(self, live, open_page, install, make_user):
        slugs = "quiz-inputs", "interview-restarts", "quiz-moons", "quiz-round-cost"
        install(*slugs, "clustering", "local-minima", "limits", "cost")
        quiz, written, skipped, fresh = map(listing.named, slugs)
        ada = make_user("ada")
        first = answered(ada, quiz, 1, days_ago=3)
        answered(ada, skipped, 0, days_ago=2)
        answered(ada, written, 0.3, days_ago=2, text="My old answer.")
        answered(ada, fresh, 1)
        page = open_page(live, timezone_id=ZONE)
        sign_in(page, ada)

        page.goto("/review")
        expect(page.get_by_role("heading", name="3 due today")).to_be_visible()
        assert_accessible(page)
        page.get_by_role("link", name="Start the review").click()
        expect(page.locator(".banner")).to_contain_text("1 of 3")
        assert page.url.endswith(f"review-{datetime.now(ZoneInfo(ZONE)).toordinal()}")
        variant = page.evaluate("JSON.parse(answer.dataset.state).variant")
        answer_quiz(page, right_response(versions.built_of(first.version), variant))
        page.get_by_role("button", name="Submit").click()
        expect(page.locator(".outcome")).to_contain_text("Passed")
        page.locator("#onward").get_by_role("link", name="Next", exact=True).click()

        expect(page.get_by_role("heading", name=skipped.title)).to_be_visible()
        page.get_by_role("link", name="Next", exact=True).click()

        expect(page.get_by_label("Your answer")).to_have_value("")
        expect(page.locator("#feedback")).to_be_empty()
        page.get_by_label("Your answer").fill("Random starts end in local optima: use k-means++.")
        page.get_by_role("button", name="Submit").click()
        expect(page.get_by_role("button", name="Save my marks")).to_be_visible()
        for choice in page.get_by_label("I said this").all():
            choice.check()
        page.get_by_role("button", name="Save my marks").click()
        expect(page.locator(".outcome")).to_contain_text("Passed")
        page.locator(".banner .onward").click()

        expect(page.get_by_role("heading", name="1 due today")).to_be_visible()
        page.get_by_role("link", name="Continue the review").click()
        expect(page.locator(".banner")).to_contain_text("3 of 3")
        answer_quiz(page, "A")
        page.get_by_role("button", name="Submit").click()
        expect(page.locator(".outcome")).to_be_visible()
        page.locator("#onward").get_by_role("link", name="Finish").click()
        expect(page.get_by_role("heading", name="Done for today")).to_be_visible()
        expect(page.get_by_text("You reviewed 3 exercises")).to_be_visible()

        page.get_by_role("link", name="Progress").last.click()
        topic = page.get_by_role("region", name=listing.named("local-minima").title)
        expect(topic.locator(".meter")).to_contain_text("100%")
        page.set_viewport_size({"width": 375, "height": 700})
        assert_accessible(page)
