"""The API's blueprint, and who is calling it."""

from apiflask import APIBlueprint, HTTPTokenAuth
from flask import g

from app.errors import Refused
from app.models.accounts import User
from app.security import csrf
from app.tokens import tokens

blueprint = APIBlueprint("api", __name__, url_prefix="/api/v1")
csrf.exempt(blueprint)  # a session cookie is never accepted here

auth = HTTPTokenAuth()


def _holder(secret: str) -> User:
    if not (user := secret and tokens.holder(secret)):
        raise Refused("Send a token from /account/tokens, as: Authorization: Bearer TOKEN", 401)
    g._login_user = user  # where Flask-Login keeps this request's user; no cookie is set
    return user


auth.verify_token(_holder)
token_required = blueprint.auth_required(auth)
