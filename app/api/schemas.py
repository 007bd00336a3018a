"""The shapes of requests and replies, from which /openapi.json is made."""

from typing import Any

from apiflask import Schema, fields
from apiflask.validators import Length, OneOf, Range, Regexp

from app.models.courses import Role
from app.practice.drafts import MAX_CHARACTERS
from grader.folder import MAX_FILES, SLUG, Difficulty, Kind
from grader.report import Verdict

MAX_PAGE_SIZE = 500
AN_ID = Range(1, 10**9 - 1)
_OR_PRACTICE = "Leave it out to practise."
_NO_SCORE = "Null if it is excused or awaits marks, or the assignment is neither begun nor due."


def _one_of(choices: Any, **options: Any) -> fields.String:
    return fields.String(validate=OneOf([str(choice) for choice in choices]), **options)


def _about(text: str) -> dict[str, Any]:
    return {"metadata": {"description": text}}


def _many(schema: Any) -> fields.List[Any]:
    return fields.List(fields.Nested(schema))


def page_of(schema: type[Schema]) -> Any:
    following = fields.String(allow_none=True, **_about("The address of the next page."))
    return Schema.from_dict(
        {"items": _many(schema), "next": following}, name=f"{schema.__name__}Page"
    )


class Paging(Schema):
    page = fields.Integer(load_default=1, validate=Range(1, 10**6))
    size = fields.Integer(load_default=100, validate=Range(1, MAX_PAGE_SIZE))


class Place(Schema):
    assignment = fields.Integer(validate=AN_ID, **_about(_OR_PRACTICE))


class Exercise(Schema):
    slug = fields.String()
    kind = _one_of(Kind)
    title = fields.String()
    summary = fields.String()
    topic = fields.String()
    difficulty = _one_of(Difficulty)


class Task(Schema):
    exercise = fields.Nested(Exercise)
    statement = fields.String(**_about("Markdown. For a quiz, the variant of your next attempt."))
    function = fields.String()
    starter = fields.String()
    attempts_left = fields.Integer(allow_none=True)
    closed = fields.String(**_about("Why answers are not taken now, or empty."))


class Answer(Schema):
    # Strict, or 1.2 would be taken for assignment 1.
    assignment = fields.Integer(strict=True, validate=AN_ID, **_about(_OR_PRACTICE))
    text = fields.String(required=True, validate=Length(max=MAX_CHARACTERS))
    key = fields.String(
        validate=Regexp(r"^[A-Za-z0-9_-]{1,64}$"),
        **_about(
            "Unique to this answer, such as a UUID. Sending it again returns the same submission."
        ),
    )


class Case(Schema):
    name = fields.String()
    hidden = fields.Boolean()
    verdict = _one_of(Verdict)
    message = fields.String()
    inputs = fields.Dict(fields.String(), fields.String())
    expected = fields.String()
    returned = fields.String()


class Report(Schema):
    verdict = _one_of(Verdict)
    score = fields.Float()
    message = fields.String()
    mistake = fields.String(allow_none=True)
    line = fields.Integer(allow_none=True)
    traceback = fields.String()
    cases = _many(Case)
    counterexample = fields.Nested(Case, allow_none=True)
    points = fields.List(fields.String())
    uncertain = fields.List(fields.String())
    rubric = fields.Dict(fields.String(), fields.String())


class Submission(Schema):
    id = fields.Integer()
    exercise = fields.String(attribute="exercise.slug")
    context = fields.String()
    created_at = fields.DateTime()


class Result(Schema):
    submission = fields.Nested(Submission)
    text = fields.String()
    position = fields.Integer(**_about("Its place in the queue, or 0."))
    report = fields.Nested(Report, allow_none=True, **_about("Null until it is graded."))


class Course(Schema):
    id = fields.Integer(attribute="course.id")
    title = fields.String(attribute="course.title")
    role = _one_of(Role)


class Assignment(Schema):
    id = fields.Integer()
    title = fields.String()
    points = fields.Float()
    opens_at = fields.DateTime()
    due_at = fields.DateTime()
    closes_at = fields.DateTime()


class Folder(Schema):
    slug = fields.String(required=True, validate=Regexp(f"^{SLUG.pattern}$"))
    files = fields.Dict(
        fields.String(),
        fields.String(),
        required=True,
        validate=Length(max=MAX_FILES),
        **_about("Each file's content in Base64, by its path in the folder."),
    )
    replace = fields.Boolean(load_default=False, **_about("Replace unpublished browser edits."))


class Finding(Schema):
    ok = fields.Boolean()
    advisory = fields.Boolean()
    message = fields.String()


class Publication(Schema):
    id = fields.Integer()
    done = fields.Boolean()
    step = fields.String()
    progress = fields.Float()
    slug = fields.String()
    version = fields.Integer(allow_none=True, **_about("Null unless it was published."))
    findings = _many(Finding)


class AssignmentScore(Schema):
    assignment = fields.Integer()
    score = fields.Float(allow_none=True, **_about(f"From 0 to 1. {_NO_SCORE}"))
    # Typed fields would convert each of a page's thousands of scores, one at a time.
    exercises = fields.Dict(
        metadata={
            "description": f"Scores by slug. {_NO_SCORE}",
            "additionalProperties": {"type": ["number", "null"]},
        }
    )


class Learner(Schema):
    first_name = fields.String()
    last_name = fields.String()
    email = fields.String(allow_none=True)
    username = fields.String(allow_none=True)
    student_id = fields.String(allow_none=True)
    sections = fields.List(fields.String())


class Grades(Schema):
    learner = fields.Nested(Learner)
    assignments = _many(AssignmentScore)
