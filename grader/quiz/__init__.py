"""Quiz questions: a choice, a number or an order. Grading one runs nobody's code."""

from grader.quiz.building import build, validate
from grader.quiz.format import Form
from grader.quiz.grading import grade, relettered
from grader.quiz.question import Built, Question

__all__ = ["Built", "Form", "Question", "build", "grade", "relettered", "validate"]
