from typing import Any

from flask_wtf import FlaskForm
from wtforms import (
    BooleanField,
    Field,
    FloatField,
    Form,
    IntegerField,
    SelectChoice,
    SelectField,
    StringField,
    TextAreaField,
)
from wtforms.validators import InputRequired, Length, NumberRange, Optional, ValidationError
from wtforms.widgets import NumberInput

from app.assignments.items import MAX_ITEMS
from app.courses.fields import CourseTime, count_field, line, paragraphs, title_field
from app.models.assignments import Keep, Release

MAX_MINUTES = 7 * 24 * 60


def _amount(label: str, most: int, **options: Any) -> FloatField:
    checks = [InputRequired(), NumberRange(0, most)]
    return FloatField(label, checks, widget=NumberInput(step="any"), **options)


def _limit(label: str, most: int, description: str = "", least: int = 1) -> IntegerField:
    return IntegerField(label, [Optional(), NumberRange(least, most)], description=description)


class AssignmentForm(FlaskForm):  # type: ignore[misc]
    title = title_field()
    instructions = TextAreaField(
        "Instructions",
        [Length(max=20_000)],
        filters=[paragraphs],
        description="Optional, in Markdown. Learners see them once the assignment opens.",
    )
    points = _amount("Points", 100_000, default=100, description="For full marks.")
    opens_at = CourseTime("Opens")
    due_at = CourseTime("Due")
    closes_at = CourseTime(
        "Late work until", required=False, description="Leave empty to take none."
    )
    minutes = _limit("Time limit (minutes)", MAX_MINUTES, "Makes it a timed exam.")
    late_penalty = _amount("Penalty (% a day)", 100, default=0, description="For each day begun.")
    slip_days = count_field("Slip days", 365, "The most a learner may spend here.")
    attempts = _limit("Attempts", 1000, "At each exercise. Empty for no limit.")
    keep = SelectField(
        "Score that counts",
        choices=[
            SelectChoice(Keep.BEST.value, "The best"),
            SelectChoice(Keep.LAST.value, "The last"),
        ],
        coerce=Keep,
        default=Keep.BEST,
    )
    drop_lowest = count_field("Exercises dropped", MAX_ITEMS, "The lowest do not count.")
    counterexamples = BooleanField(
        "Show counterexamples, and let learners run inputs of their own",
        default=True,
        description="Both reveal the right output for more inputs. An exam never has them.",
    )
    release = SelectField(
        "Feedback and scores",
        choices=[
            SelectChoice(Release.AT_ONCE.value, "At once"),
            SelectChoice(Release.AT_CLOSE.value, "When it has closed for everybody"),
            SelectChoice(Release.HELD.value, "When I release them"),
        ],
        coerce=Release,
        default=Release.AT_ONCE,
    )

    def validate(self, extra_validators: Any = None) -> bool:
        if not super().validate(extra_validators):
            return False
        opens, due = self.opens_at.data, self.due_at.data
        assert opens and due
        closes = self.closes_at.data = self.closes_at.data or due
        penalty, is_late_taken = self.late_penalty.data, closes > due
        for is_wrong, field, message in [
            (due <= opens, self.due_at, "This must be after it opens."),
            (closes < due, self.closes_at, "This must be after it is due."),
            (self.minutes.data and is_late_taken, self.closes_at, "An exam takes no late work."),
            (penalty and not is_late_taken, self.closes_at, "A penalty needs time for late work."),
            (self.slip_days.data and not penalty, self.slip_days, "These need a penalty to lift."),
        ]:
            if is_wrong:
                field.errors = [message]
        return not self.errors


class ItemForm(Form):
    """One row of the list of exercises."""

    position = IntegerField("Place", [InputRequired(), NumberRange(0, 10_000)])
    weight = _amount("Weight", 10_000)
    pool = StringField("Pool", [Length(max=30)], filters=[line])


class ExtensionForm(FlaskForm):  # type: ignore[misc]
    due_at = CourseTime("New due time", required=False)
    extra_minutes = _limit("Extra minutes", MAX_MINUTES, least=0)
    extra_attempts = _limit("Extra attempts", 1000, least=0)

    def validate_due_at(self, field: Field) -> None:
        if field.data and field.data <= self.meta.due:
            raise ValidationError("This must be later than the assignment's own.")
