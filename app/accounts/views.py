from collections.abc import Callable

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_limiter.util import get_remote_address
from flask_login import current_user
from flask_wtf.csrf import generate_csrf

from app import current
from app.accounts import forms, links, passwords, users
from app.accounts.access import account_required, me
from app.accounts.sessions import sign_in, sign_out
from app.database import db, writing
from app.errors import Refused
from app.models.accounts import Purpose, User
from app.security import limiter

blueprint = Blueprint("accounts", __name__)

# Roomy, because a lecture hall shares one address.
per_address = limiter.shared_limit(
    "600 per minute", "passwords", key_func=get_remote_address, methods=["POST"]
)


@blueprint.route("/login", methods=["GET", "POST"])
@per_address
@limiter.limit(
    "10 per 5 minutes",
    key_func=lambda: f"{get_remote_address()} {users.fold(request.form.get('username'))[:254]}",
    methods=["POST"],
    deduct_when=lambda response: response.status_code == 200,
)
def login() -> ResponseReturnValue:
    form = forms.LoginForm()
    if form.validate_on_submit():
        user = users.find(form.username.data or "")
        if (
            passwords.matches(user.password_hash if user else None, form.password.data or "")
            and user
        ):
            _enter(user)
            return redirect(_way_back())
        form.form_errors.append("That username or password is not right.")
    return render_template("accounts/login.html", form=form)


@blueprint.post("/logout")
def logout() -> ResponseReturnValue:
    sign_out()
    return redirect(url_for(".login"))


@blueprint.get("/session")
def session() -> dict[str, object]:
    """Lets an open page carry on after its user has signed in again elsewhere."""
    return {"user": me().id if current_user.is_authenticated else None, "token": generate_csrf()}


@blueprint.route("/register", methods=["GET", "POST"])
@per_address
def register() -> ResponseReturnValue:
    if not current.settings().allows_registration:
        raise Refused("Accounts here come by invitation or join code. Ask your instructor.", 403)
    return registration("Create your account")


@blueprint.route("/welcome/<token>", methods=["GET", "POST"])
@per_address
def first_admin(token: str) -> ResponseReturnValue:
    def promote(user: User) -> None:
        links.redeem(Purpose.FIRST_ADMIN, token)
        user.is_admin = user.may_teach = True

    links.find(Purpose.FIRST_ADMIN, token)
    return registration("Create the first administrator", promote, home="/courses")


def registration(
    heading: str, also: Callable[[User], object] = lambda user: None, home: str = "/"
) -> ResponseReturnValue:
    """The page that makes an account. `also` runs in the same transaction."""
    form = forms.RegistrationForm()
    if not form.validate_on_submit():
        return render_template("accounts/register.html", form=form, heading=heading)
    password_hash = passwords.hash_of(form.password.data or "")
    user = _guest() or User()  # a guest becomes the account, and so keeps everything
    with users.claiming_names():
        for name in ("username", "email", "first_name", "last_name"):
            setattr(user, name, form[name].data)
        users.set_password(user, password_hash)
        db.session.add(user)
        db.session.flush()
        also(user)
    sign_in(user)
    flash(f"Welcome, {user.name}.")
    return redirect(_way_back(home))


@blueprint.route("/password/<token>", methods=["GET", "POST"])
@per_address
def choose_password(token: str) -> ResponseReturnValue:
    user = links.find(Purpose.PASSWORD, token).user
    assert user
    form = forms.NewPasswordForm()
    if not form.validate_on_submit():
        return render_template("accounts/password.html", form=form, user=user)
    password_hash = passwords.hash_of(form.password.data or "")
    with writing():
        links.redeem(Purpose.PASSWORD, token)
        users.set_password(user, password_hash)
    _enter(user)
    flash("Your password is set.")
    return redirect(_way_back())


@blueprint.route("/account", methods=["GET", "POST"])
@account_required
def account() -> ResponseReturnValue:
    form = forms.ProfileForm(obj=me())
    if not form.validate_on_submit():
        return render_template("accounts/account.html", form=form)
    with users.claiming_names():
        if form.email.data != me().email:
            links.revoke(me())  # whoever reads the old mailbox may hold one
        form.populate_obj(me())
    flash("Your details are saved.")
    return redirect(url_for(".account"))


@blueprint.route("/account/password", methods=["GET", "POST"])
@account_required
@limiter.limit("10 per 5 minutes", methods=["POST"])
def change_password() -> ResponseReturnValue:
    form, user = forms.ChangePasswordForm(), me()
    if form.validate_on_submit():
        if passwords.matches(user.password_hash, form.old_password.data or ""):
            users.set_password(user, passwords.hash_of(form.password.data or ""))
            sign_in(user)
            flash("Your password is changed. Other devices and API tokens no longer work.")
            return redirect(url_for(".account"))
        form.form_errors.append("That is not your current password.")
    return render_template("accounts/password.html", form=form, user=user)


def _guest() -> User | None:
    return me() if current_user.is_authenticated and me().is_guest else None


def _enter(user: User) -> None:
    """Signs in, bringing along whatever was done here as a guest."""
    if guest := _guest():
        users.adopt_practice(user, guest)
    sign_in(user)


def _way_back(home: str = "/") -> str:
    """The page that the user came from, provided that it is one of ours."""
    path = request.args.get("next", "")
    is_local = path.startswith("/") and path[1:2] not in {"/", "\\"} and path.isprintable()
    return path if is_local else home
