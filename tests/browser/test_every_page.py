"""Every page that has an address passes axe-core and fits the screen."""

import pytest

from tests.fixtures.browser import assert_accessible, sign_in

SCREENS = {
    "desktop": {"viewport": {"width": 1280, "height": 800}, "color_scheme": "light"},
    "phone": {"viewport": {"width": 360, "height": 740}, "color_scheme": "dark"},
}
MORE = ["/nowhere", "/exercises/clustering", "/exercises/interview-algorithm"]


def pages(world, client):
    addresses = [world.address(rule) for rule, method in world.routes() if method == "GET"]
    replies = {address: client.get(address) for address in addresses}
    return {
        a
        for a, reply in replies.items()
        if reply.status_code == 200 and reply.mimetype == "text/html"
    }


@pytest.mark.parametrize("screen", SCREENS)
def test_every_page(world, client_of, live, open_page, screen):
    seen, problems = set(), []
    for role in ("learner", "admin"):
        page = open_page(live, **SCREENS[screen])
        sign_in(page, world.users[role])
        for address in sorted({*pages(world, client_of(world.users[role])), *MORE} - seen):
            seen.add(address)
            page.goto(address)
            try:
                assert_accessible(page)
            except AssertionError as problem:
                problems.append(str(problem))
    assert len(seen) > 50
    assert not problems
