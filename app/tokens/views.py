from flask import Blueprint, flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from wtforms import StringField
from wtforms.validators import DataRequired, Length

from app.accounts.access import account_required, me
from app.tokens import tokens

blueprint = Blueprint("tokens", __name__, url_prefix="/account/tokens")


class TokenForm(FlaskForm):  # type: ignore[misc]
    name = StringField("What is it for?", [DataRequired(), Length(max=100)])


@blueprint.route("", methods=["GET", "POST"])
@account_required
def index() -> str:
    form = TokenForm()
    secret = tokens.issue(me(), form.name.data or "") if form.validate_on_submit() else None
    return render_template("tokens/index.html", form=form, secret=secret, held=tokens.held_by(me()))


@blueprint.post("/<int:token_id>/revoke")
@account_required
def revoke(token_id: int) -> ResponseReturnValue:
    tokens.revoke(me(), token_id)
    flash("The token is revoked.")
    return redirect(url_for(".index"))
