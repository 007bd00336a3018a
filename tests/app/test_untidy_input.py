"""Whatever people have typed, and whatever a script sends, on every route and page."""

from concurrent.futures import ThreadPoolExecutor

import msgspec
import pytest
import sqlalchemy as sa

from app import diffs, markup
from app.database import db, writing
from app.jobs import status
from app.models.base import Base
from app.security import limiter
from app.tokens import tokens

MARKUP = "\"'><x-probe>"
TYPED = {
    *("title", "summary", "first_name", "last_name", "student_id", "name", "section", "pool"),
    *(
        "instructions",
        "comment",
        "explanation",
        "reason",
        "reply",
        "subject",
        "description",
        "text",
    ),
}
BODIES = {
    "nested": b'{"text": "a", "key": "k", "revision": 0, "manifest": {"a": %s}}'
    % (b"[" * 100_000 + b"]" * 100_000),
    "half a character": rb'{"text": "\ud83d", "key": "k", "slug": "a", "files": {"\ud83d": ""}}',
    "NUL": rb'{"text": "\u0000", "key": "k", "revision": 0, "texts": {"\u0000": ""}}',
    "not UTF-8": '{"text": "é", "key": "k"}'.encode("cp1252"),
    "huge numbers": b'{"text": "", "key": "k", "k": 1e999, "revision": %s}' % (b"9" * 5000),
    "not an object": b"[]",
}
TAKING_JSON = ("api.", "authoring.", "coding.", "playground.", "practice.")


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    monkeypatch.setattr(limiter, "enabled", False)
    monkeypatch.setattr(status, "WAIT_SECONDS", 0)


def put_markup_everywhere():
    with writing():
        for table in Base.metadata.sorted_tables:
            if typed := [column for column in table.columns if column.name in TYPED]:
                db.session.execute(table.update().values({c: c + MARKUP for c in typed}))
        gradings = Base.metadata.tables["gradings"]
        for key, stored in db.session.execute(
            sa.select(gradings.c.id, gradings.c.report_json)
        ).all():
            said = dict.fromkeys(["message", "diagnosis", "printed", "traceback"], f"`{MARKUP}`")
            report = msgspec.json.encode(msgspec.json.decode(stored) | said)
            db.session.execute(gradings.update().filter_by(id=key).values(report_json=report))


def test_markup_stays_text_on_every_page(world, client_of):
    put_markup_everywhere()
    pages = {
        (role, rule.endpoint): client_of(world.users[role]).get(world.address(rule))
        for role in ("learner", "admin")
        for rule, method in world.routes()
        if method == "GET" and not rule.endpoint.startswith(("api.", "openapi.", "static"))
    }
    html = {place: page.text for place, page in pages.items() if page.mimetype == "text/html"}
    assert sum("&lt;x-probe&gt;" in text for text in html.values()) > 60
    assert [place for place, text in html.items() if "<x-probe" in text] == []


def test_no_body_is_a_fault_of_ours(world, client_of):
    admin = world.users["admin"]
    headers = {"Authorization": f"Bearer {tokens.issue(admin, 'tests')}"}
    options = {"headers": headers, "content_type": "application/json"}
    codes = {
        (rule.endpoint, name): client_of(admin)
        .open(world.address(rule), method=method, data=body, **options)
        .status_code
        for rule, method in world.routes()
        if method != "GET" and rule.endpoint.startswith(TAKING_JSON) and "delete" not in rule.rule
        for name, body in BODIES.items()
    }
    assert {codes["api.submit", name] for name in BODIES} <= {400, 422}
    assert [place for place, code in codes.items() if code >= 500] == []


@pytest.mark.parametrize(
    "latex",
    [
        "{" * markup.MAX_FORMULA,
        "{" * 50_000,
        r"\newcommand{\a}{" + "{" * 900 + r"\a" + "}" * 901 + r"\a",
    ],
    ids=["at the limit", "past it", "by a macro"],
)
def test_deeply_nested_maths_is_shown_as_typed(latex):
    with ThreadPoolExecutor() as thread:  # as in the server, where a thread may have less stack
        assert f"<code>{latex}</code>" in thread.submit(markup.markdown, f"${latex}$").result()


def test_a_change_too_far_down_to_compare_is_still_reported():
    same = "pass\n" * diffs.MAX_LINES
    assert "further changes" in diffs.changed_lines(same + "a", same + "b")[0]


def test_a_request_that_is_too_large_is_told_the_limit(client):
    reply = client.post("/playground/trace", json={"points": "1" * 2**21})
    assert (reply.status_code, "the limit is 1 MB" in reply.json["message"]) == (413, True)
