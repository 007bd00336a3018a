from flask import Blueprint

from app.models.submissions import Submission
from app.practice import gradings
from grader.kinds import Answer
from grader.quiz import Built
from grader.quiz.grading import read_letters
from grader.quiz.numbers import Unreadable

blueprint = Blueprint("quizzes", __name__)


@blueprint.app_template_global()
def chosen_letters(built: Built, submission: Submission) -> list[str]:
    assert submission.grading
    text = gradings.text_for(submission, submission.grading.version)
    try:
        return read_letters(built, Answer(text, submission.variant))
    except Unreadable:  # a regrade can have read it against a version with other options
        return []


@blueprint.app_template_filter()
def rounded(answer: float, built: Built) -> str:
    """To four figures, or as many more as it takes to be a right response."""
    shorter = (float(f"{answer:.{figures}g}") for figures in range(4, 18))
    close = next(value for value in shorter if built.close(value, answer))
    return f"{answer if answer.is_integer() else close:.15g}".replace("-", "−")
