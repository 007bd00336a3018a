from flask_login import current_user
from flask_wtf import FlaskForm
from wtforms import EmailField, Field, Form, PasswordField, StringField
from wtforms.validators import DataRequired, Length, Optional, Regexp, ValidationError

from app.accounts import users
from app.courses.fields import email_address, line
from app.rosters.person import MAX_NAME

MIN_PASSWORD = 8


def _unused(_: Form, field: Field) -> None:
    holder = users.find(field.data)
    if holder and holder != current_user:
        raise ValidationError("Another account already uses this.")


def _new_password(label: str) -> PasswordField:
    return PasswordField(
        label,
        [DataRequired(), Length(MIN_PASSWORD, 256)],
        description=f"At least {MIN_PASSWORD} characters.",
        render_kw={"autocomplete": "new-password"},
    )


def _current_password(label: str) -> PasswordField:
    checks = [DataRequired(), Length(max=256)]
    return PasswordField(label, checks, render_kw={"autocomplete": "current-password"})


class LoginForm(FlaskForm):  # type: ignore[misc]
    username = StringField(
        "Username or email",
        [DataRequired(), Length(max=254)],
        render_kw={"autocomplete": "username", "autocapitalize": "none", "autofocus": True},
    )
    password = _current_password("Password")


class ProfileForm(FlaskForm):  # type: ignore[misc]
    first_name = StringField("First name", [Length(max=MAX_NAME)], filters=[line])
    last_name = StringField("Last name", [Length(max=MAX_NAME)], filters=[line])
    email = EmailField(
        "Email",
        [Optional(), email_address, _unused],
        filters=[lambda text: users.fold(line(text)) or None],
        description="Optional. It lets you reset a forgotten password.",
    )


class RegistrationForm(ProfileForm):
    username = StringField(
        "Username",
        [
            DataRequired(),
            Length(2, 64),
            Regexp(r"[\w.-]+$", message="Use letters, digits, dots, hyphens and underscores."),
            _unused,
        ],
        filters=[users.fold],
        render_kw={"autocomplete": "username", "autocapitalize": "none", "autofocus": True},
    )
    password = _new_password("Password")


class NewPasswordForm(FlaskForm):  # type: ignore[misc]
    password = _new_password("New password")


class ChangePasswordForm(NewPasswordForm):
    old_password = _current_password("Current password")
