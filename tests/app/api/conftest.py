import pytest

from app.tokens import tokens


@pytest.fixture
def api_of(app):
    """A client that carries only a user's token."""

    def api_of(user):
        client = app.test_client()
        client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {tokens.issue(user, 'tests')}"
        return client

    return api_of
