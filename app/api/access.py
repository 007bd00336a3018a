"""The API's blueprint, and who is calling it."""

from apiflask import APIBlueprint, HTTPTokenAuth
from flask import g, request

from app import current
from app.accounts.access import guard
from app.errors import Refused
from app.models.accounts import User
from app.security import MAX_REQUEST_BYTES, csrf
from app.tokens import tokens

blueprint = APIBlueprint("api", __name__, url_prefix="/api/v1")
csrf.exempt(blueprint)  # a session cookie is never accepted here

auth = HTTPTokenAuth()


def _holder(secret: str | None) -> User | None:
    # Where Flask-Login keeps this request's user. No cookie is read or set.
    g._login_user = user = tokens.holder(secret or "")
    return user


def _refuse(status: int) -> tuple[dict[str, str], int]:
    return {"message": "Send a token from /account/tokens: Authorization: Bearer TOKEN"}, status


auth.verify_token(_holder)
auth.error_handler(_refuse)
token_required = blueprint.auth_required(auth)


@guard
def plain_json() -> None:
    """Refuses what the schemas' own parser would pass over or misread."""
    if request.args:
        # Or an answer posted with ?assignment=N would count as practice, and its sender not know.
        raise Refused("Put every field in the JSON body, and none in the address.")
    if not request.is_json:
        raise Refused("Send JSON, with the header Content-Type: application/json.", 415)
    # That parser lets in halves of characters, and overflows on deep nesting.
    current.body(dict[str, str | float | bool | dict[str, str] | None], MAX_REQUEST_BYTES)
