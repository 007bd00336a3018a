from functools import cache

from flask_wtf import FlaskForm
from wtforms import DateField, EmailField, Field, Form, SelectChoice, SelectField, StringField
from wtforms.validators import DataRequired, InputRequired, Length, Optional, ValidationError

from app import zones
from app.courses.fields import YEARS, count_field, email_address, line, title_field
from app.models.courses import Role
from app.rosters.person import MAX_NAME, split_sections

MAX_EXTRA_TIME = 400


@cache
def _zones() -> list[SelectChoice]:
    return [SelectChoice(name, name.replace("_", " ")) for name in sorted(zones.names())]


def _identifier(label: str, description: str = "") -> StringField:
    filters = [lambda text: line(text) or None]
    return StringField(label, [Length(max=MAX_NAME)], filters=filters, description=description)


def _sections(_: Form, field: Field) -> None:
    try:
        split_sections(field.data)
    except ValueError as error:
        raise ValidationError(f"{str(error).capitalize()}.") from error


def _sections_field(label: str, description: str = "") -> StringField:
    return StringField(label, [_sections], filters=[line], description=description)


class CourseForm(FlaskForm):  # type: ignore[misc]
    title = title_field()
    time_zone = SelectField(
        "Time zone",
        choices=lambda: _zones(),
        default="UTC",
        description="Deadlines are set and shown on this clock.",
    )


class SettingsForm(CourseForm):
    slip_days = count_field("Slip days", 365, "Late days that each learner is forgiven, in all.")
    drop_lowest = count_field(
        "Assignments dropped", 100, "The lowest are left out of the total. Exams never are."
    )


class CopyForm(FlaskForm):  # type: ignore[misc]
    title = title_field()
    starts = DateField(
        "The first assignment opens on",
        [InputRequired()],
        description="Every other date moves by as many days, and keeps its time of day.",
    )

    def validate_starts(self, field: Field) -> None:
        if field.data and field.data.year not in YEARS:
            raise ValidationError("Check the year.")


class MemberForm(FlaskForm):  # type: ignore[misc]
    first_name = StringField("First name", [Length(max=MAX_NAME)], filters=[line])
    last_name = StringField("Last name", [Length(max=MAX_NAME)], filters=[line])
    email = EmailField(
        "Email", [Optional(), email_address], filters=[lambda t: line(t).lower() or None]
    )
    username = _identifier("Username in your LMS")
    student_id = _identifier("Student ID")
    role = SelectField(
        "Role",
        choices=[SelectChoice(role.value, role.capitalize()) for role in Role],
        coerce=Role,
        default=Role.LEARNER,
        description="Assistants see all work, mark it and give extensions.",
    )
    section_names = _sections_field("Sections", "With commas between them.")
    extra_time = count_field("Extra time (%)", MAX_EXTRA_TIME, "In every timed exam.")


class BulkForm(FlaskForm):  # type: ignore[misc]
    section_names = _sections_field("Sections")
    extra_time = count_field("Extra time in exams (%)", MAX_EXTRA_TIME)


class CodeForm(FlaskForm):  # type: ignore[misc]
    code = StringField(
        "Join code",
        [DataRequired(), Length(max=40)],
        render_kw={"autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false"},
    )


class ForgotForm(FlaskForm):  # type: ignore[misc]
    login = StringField(
        "Username or email",
        [DataRequired(), Length(max=254)],
        render_kw={"autocomplete": "username", "autocapitalize": "none", "autofocus": True},
    )
