"""The whole of `centroid serve`, as a learner meets it."""

from pathlib import Path

from playwright.sync_api import expect

from tests.fixtures.browser import type_code
from tests.fixtures.server import Server

SOLUTIONS = Path(__file__).parents[1] / "exercises/solutions"
WRONG_AND_RIGHT = {
    "sqdist": ("transposed_output", "einsum_typed"),
    "lloyd": ("previous_is_alias", "estimator_class"),
    "kpp_seeds": ("farthest_point", "exponential_race"),
    "silhouette": ("a_includes_self", "masked_arrays"),
}


def submit(page, slug, kind, name):
    type_code(page, next(SOLUTIONS.glob(f"**/{slug}/{kind}/{name}.py")).read_text())
    page.get_by_role("button", name="Submit").click()


def test_feedback_and_scores_outlast_a_restart(settings, open_page, tmp_path):
    server = Server(tmp_path)
    page = open_page(server.url)
    with server:
        for slug, (wrong, right) in WRONG_AND_RIGHT.items():
            page.goto(f"/exercises/{slug}")
            submit(page, slug, "wrong", wrong)
            expect(page.locator(".outcome h2")).to_have_text("Not right yet")
            expect(page.locator(".diagnosis")).to_be_visible()
            expect(page.locator(".score")).not_to_contain_text("100%")
            submit(page, slug, "right", right)
            expect(page.locator(".score")).to_contain_text("100%")
    with server:
        page.goto("/")
        expect(page.locator(".entry-score")).to_have_text(["Best score 100%"] * 4)
        for slug in WRONG_AND_RIGHT:
            page.goto(f"/exercises/{slug}")
            expect(page.locator(".outcome h2")).to_have_text("Passed")
            page.get_by_role("tab", name="History").click()
            expect(page.locator("td .badge")).to_have_text(["Passed", "Not right yet"])
