import pytest

from app import markup


def test_a_write_without_the_csrf_token_is_refused(client):
    assert client.post("/logout", headers={"X-CSRFToken": "forged"}).status_code == 401
    assert client.get("/session").json["user"] == client.user.id


def test_another_host_name_is_refused(client):
    assert client.get("/", headers={"Host": "rebound.example"}).status_code == 400


@pytest.mark.parametrize(
    ("overrides", "host", "status"),
    [
        ({"host": "::1"}, "[::1]:8000", 200),
        ({"url": "http://[2001:db8::1]:8000"}, "[2001:db8::1]:8000", 200),
        ({"url": "http://[2001:db8::1]:8000"}, "[2001:db8::2]:8000", 400),
        ({"url": "https://centroid.example.edu"}, "Centroid.Example.edu", 200),
        ({"url": "https://centroid.example.edu"}, "www.centroid.example.edu", 400),
        ({"url": "https://bücher.example"}, "xn--bcher-kva.example", 200),
        ({}, "192.0.2.7", 400),
        ({}, "rebound_1.example", 400),
    ],
)
def test_the_servers_own_name_is_known_in_any_form(app, host, status):
    assert app.test_client().get("/healthz", headers={"Host": host}).status_code == status


def test_the_policy_allows_nothing_inline_or_foreign(client):
    policy = client.get("/").headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'self';")
    assert "unsafe" not in policy


def test_a_name_stays_text(client_of, make_user):
    page = client_of(make_user(first_name="<b>Bold</b>")).get("/").text
    assert "&lt;b&gt;Bold" in page
    assert "<b>Bold" not in page


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        r"$\text{<script>alert(1)</script>}$",
        r"$$\nonsense{<script>}$$",
        "[here](javascript:alert(1))",
        "```python\n'</code><script>'\n```",
    ],
)
def test_markdown_carries_no_script(text):
    html = markup.markdown(text)
    assert "<script" not in html
    assert 'href="javascript' not in html


def test_maths_becomes_mathml():
    assert "<msup><mi>x</mi><mn>2</mn></msup>" in markup.markdown("$x^2$")


def test_a_message_shows_code_and_escapes_the_rest():
    assert markup.message("`a<b` <i>") == "<code>a&lt;b</code> &lt;i&gt;"
